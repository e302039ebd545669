package dev.wasl.core.merchants;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One consistent view of the configuration. */
public final class Merchants {
    private final MerchantIndex index;
    private final Map<String, Partner> partners;
    private final Map<String, Partner> partnersByKey;
    private final Set<Integer> heldAccounts;
    private final Set<Subscription> subscriptions;
    private final Map<String, List<Subscription>> absent;

    /** Those of the configuration file. Every host has the same stored endpoints, so only these are subscriptions. */
    public Merchants(List<Merchant> configured, Collection<Partner> partners) {
        this.index = MerchantIndex.EMPTY.with(configured);
        this.partners = new LinkedHashMap<>();
        this.partnersByKey = new HashMap<>();
        this.heldAccounts = Set.of();
        this.subscriptions = new HashSet<>();
        this.absent = Map.of();
        for (Partner partner : partners) {
            this.partners.put(partner.id(), partner);
            partner.keys().forEach(key -> partnersByKey.put(key.hash(), partner));
            partner.endpoints().forEach(endpoint -> subscribe(Subscription.partner(partner.id()), endpoint));
        }
        configured.forEach(merchant -> merchant.endpoints().forEach(endpoint -> subscribe(merchant.id(), endpoint)));
    }

    private Merchants(
            Merchants same, MerchantIndex index, Set<Integer> heldAccounts, Map<String, List<Subscription>> absent) {
        this.index = index;
        this.partners = same.partners;
        this.partnersByKey = same.partnersByKey;
        this.heldAccounts = heldAccounts;
        this.subscriptions = same.subscriptions;
        this.absent = absent;
    }

    private void subscribe(String subscriber, Endpoint endpoint) {
        endpoint.events().forEach(type -> subscriptions.add(new Subscription(subscriber, endpoint.id(), type)));
    }

    /** Each is added, or replaces the merchant with its id. */
    public Merchants withStored(Collection<Merchant> changed) {
        return new Merchants(this, index.with(changed), heldAccounts, absent);
    }

    /** @param ids of all accounts that are configured, but left out of their merchants */
    public Merchants withHeldAccounts(Set<Integer> ids) {
        return new Merchants(this, index, Set.copyOf(ids), absent);
    }

    /** @param known the subscriptions that any host has lately had */
    public Merchants withKnownSubscriptions(Set<Subscription> known) {
        return new Merchants(
                this,
                index,
                heldAccounts,
                known.stream()
                        .filter(each -> !subscriptions.contains(each))
                        .collect(Collectors.groupingBy(Subscription::subscriber)));
    }

    public Set<Subscription> subscriptions() {
        return Collections.unmodifiableSet(subscriptions);
    }

    /** Those that are known but not in this configuration. Their events wait for a host that has them. */
    public List<Subscription> absentSubscriptions(String subscriber) {
        return absent.getOrDefault(subscriber, List.of());
    }

    /** Those who hear of a merchant's events: itself, and its partner. */
    public List<String> subscribersTo(String merchant) {
        String partner = merchant(merchant).map(Merchant::partner).orElse(null);
        return partner == null ? List.of(merchant) : List.of(merchant, Subscription.partner(partner));
    }

    /** The merchant's own, or its partner's. */
    public Optional<Endpoint> endpoint(String merchant, String id) {
        return endpointsOf(Subscription.subscriber(merchant, id)).stream()
                .filter(endpoint -> endpoint.id().equals(id))
                .findFirst();
    }

    public List<Endpoint> endpointsOf(String subscriber) {
        return merchant(subscriber)
                .map(Merchant::endpoints)
                .or(() -> partners.values().stream()
                        .filter(partner -> Subscription.partner(partner.id()).equals(subscriber))
                        .findFirst()
                        .map(Partner::endpoints))
                .orElse(List.of());
    }

    public Collection<Merchant> all() {
        return index.merchants().values();
    }

    public Optional<Merchant> merchant(String id) {
        return Optional.ofNullable(index.merchants().get(id));
    }

    /** @param hash as {@link ApiKey#hash} makes it */
    public Optional<Merchant> withKey(String hash) {
        return Optional.ofNullable(index.merchantsByKey().get(hash));
    }

    public Optional<Partner> partnerWithKey(String hash) {
        return Optional.ofNullable(partnersByKey.get(hash));
    }

    public Optional<Partner> partner(String id) {
        return Optional.ofNullable(partners.get(id));
    }

    public Optional<GatewayAccount<?>> account(int id) {
        return Optional.ofNullable(index.accounts().get(id));
    }

    public boolean sharesSigningSecret(GatewayAccount<?> account) {
        return account.signingSecrets().stream().anyMatch(secret -> index.usesOf(secret) > 1);
    }

    /** Whether the account's jobs must wait, until its settings are corrected or its keys confirmed. */
    public boolean holdsAccount(int id) {
        GatewayAccount<?> account = index.accounts().get(id);
        return account == null
                ? heldAccounts.contains(id)
                : account.registration().isHeld();
    }

    /** Whether deliveries to the endpoint must wait, until its settings are corrected. */
    public boolean holdsEndpoint(String merchant, String id) {
        Merchant owner = index.merchants().get(merchant);
        return owner != null
                && owner.endpoints().stream()
                        .filter(endpoint -> endpoint.id().equals(id))
                        .findFirst()
                        .map(endpoint -> endpoint.secrets().isEmpty())
                        .orElse(owner.held());
    }

    /** In the order of {@link GatewayAccount#BY_SENIORITY}. */
    public List<GatewayAccount<?>> accountsOf(String plugin) {
        return index.accountsOf(plugin);
    }
}
