package dev.wasl.core.merchants;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Secret;
import java.util.Collection;
import java.util.List;
import org.pcollections.HashTreePMap;
import org.pcollections.OrderedPMap;
import org.pcollections.PMap;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The ways to find a merchant or an account. A changed copy shares the rest with its original, so a change to one merchant
 * costs about the same among ten thousand as among ten.
 *
 * @param accountsByPlugin each in the order of {@link GatewayAccount#BY_SENIORITY}
 * @param secretUses how many accounts have each signing secret
 */
record MerchantIndex(
        PMap<String, Merchant> merchants,
        PMap<String, Merchant> merchantsByKey,
        PMap<Integer, GatewayAccount<?>> accounts,
        PMap<String, PVector<GatewayAccount<?>>> accountsByPlugin,
        PMap<Secret, Integer> secretUses) {
    static final MerchantIndex EMPTY = new MerchantIndex(
            OrderedPMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty());

    /** Each replaces the merchant with its id, and takes its place in the order. */
    MerchantIndex with(Collection<Merchant> changed) {
        MerchantIndex index = this;
        for (Merchant merchant : changed) {
            index = index.with(merchant);
        }
        return index;
    }

    private MerchantIndex with(Merchant merchant) {
        MerchantIndex rest = this;
        PMap<String, Merchant> byKey = merchantsByKey;
        Merchant old = merchants.get(merchant.id());
        if (old != null) {
            byKey = byKey.minusAll(old.keys().stream().map(ApiKey::hash).toList());
            for (GatewayAccount<?> account : old.accounts().values()) {
                rest = rest.without(account);
            }
        }
        for (ApiKey key : merchant.keys()) {
            byKey = byKey.plus(key.hash(), merchant);
        }
        for (GatewayAccount<?> account : merchant.accounts().values()) {
            rest = rest.with(account);
        }
        return new MerchantIndex(
                merchants.plus(merchant.id(), merchant), byKey, rest.accounts, rest.accountsByPlugin, rest.secretUses);
    }

    private MerchantIndex with(GatewayAccount<?> account) {
        PVector<GatewayAccount<?>> peers = accountsOf(account.pluginId());
        return new MerchantIndex(
                merchants,
                merchantsByKey,
                accounts.plus(account.id(), account),
                accountsByPlugin.plus(account.pluginId(), peers.plus(firstJuniorTo(account, peers), account)),
                counting(account, 1));
    }

    private MerchantIndex without(GatewayAccount<?> account) {
        PVector<GatewayAccount<?>> peers = accountsOf(account.pluginId());
        int place = firstJuniorTo(account, peers) - 1;
        while (peers.get(place).id() != account.id()) {
            place--;
        }
        return new MerchantIndex(
                merchants,
                merchantsByKey,
                accounts.minus(account.id()),
                accountsByPlugin.plus(account.pluginId(), peers.minus(place)),
                counting(account, -1));
    }

    PVector<GatewayAccount<?>> accountsOf(String plugin) {
        return requireNonNullElse(accountsByPlugin.get(plugin), TreePVector.empty());
    }

    int usesOf(Secret secret) {
        return requireNonNullElse(secretUses.get(secret), 0);
    }

    private PMap<Secret, Integer> counting(GatewayAccount<?> account, int change) {
        PMap<Secret, Integer> counted = secretUses;
        for (Secret secret : account.signingSecrets()) {
            int uses = usesOf(secret) + change;
            counted = uses == 0 ? counted.minus(secret) : counted.plus(secret, uses);
        }
        return counted;
    }

    /** {@code Collections.binarySearch} would walk this kind of list, and does not say which of equals it finds. */
    private static int firstJuniorTo(GatewayAccount<?> account, List<GatewayAccount<?>> peers) {
        int low = 0;
        int high = peers.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (GatewayAccount.BY_SENIORITY.compare(peers.get(middle), account) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
