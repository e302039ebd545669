package dev.wasl.core.merchants;

import dev.wasl.spi.Secret;
import java.util.ArrayList;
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
    private final Map<String, Merchant> merchants;
    private final Map<Integer, GatewayAccount<?>> accounts;
    private final Map<String, List<GatewayAccount<?>>> accountsByPlugin;
    private final Map<String, Merchant> merchantsByKey;
    private final Map<String, List<Merchant>> merchantsByPartner;
    private final Map<String, Partner> partners;
    private final Map<String, Partner> partnersByKey;
    private final Set<Integer> heldAccounts;
    private final Set<Secret> sharedSecrets;

    private final Set<Subscription> subscriptions;
    private final Map<String, List<Subscription>> absent;

    /** @param heldAccounts the ids of accounts that are configured, but left out of their merchants */
    public Merchants(List<Merchant> configured, Collection<Partner> partners, Set<Integer> heldAccounts) {
        this.merchants = new LinkedHashMap<>(configured.size() * 2);
        this.accounts = new HashMap<>(configured.size() * 2);
        this.accountsByPlugin = new HashMap<>();
        this.merchantsByKey = new HashMap<>(configured.size() * 2);
        this.merchantsByPartner = new HashMap<>();
        this.partners = new LinkedHashMap<>();
        this.partnersByKey = new HashMap<>();
        this.subscriptions = new HashSet<>();
        this.absent = Map.of();
        this.sharedSecrets = new HashSet<>();
        Set<Secret> secrets = new HashSet<>(configured.size() * 2);
        this.heldAccounts = Set.copyOf(heldAccounts);
        for (Partner partner : partners) {
            this.partners.put(partner.id(), partner);
            partner.keys().forEach(key -> partnersByKey.put(key.hash(), partner));
            partner.endpoints().forEach(endpoint -> subscribe(Subscription.partner(partner.id()), endpoint));
        }
        for (Merchant merchant : configured) {
            merchants.put(merchant.id(), merchant);
            merchant.keys().forEach(key -> merchantsByKey.put(key.hash(), merchant));
            if (merchant.partner() != null) {
                merchantsByPartner
                        .computeIfAbsent(merchant.partner(), any -> new ArrayList<>())
                        .add(merchant);
            }
            // Every host has the same stored endpoints, so one that is gone is gone for good.
            for (Endpoint endpoint : merchant.stored() ? List.<Endpoint>of() : merchant.endpoints()) {
                subscribe(merchant.id(), endpoint);
            }
            for (GatewayAccount<?> account : merchant.accounts().values()) {
                accounts.put(account.id(), account);
                for (Secret secret : account.signingSecrets()) {
                    if (!secrets.add(secret)) {
                        sharedSecrets.add(secret);
                    }
                }
                accountsByPlugin
                        .computeIfAbsent(account.pluginId(), any -> new ArrayList<>())
                        .add(account);
            }
        }
        accountsByPlugin.values().forEach(list -> list.sort(GatewayAccount.BY_SENIORITY));
    }

    private Merchants(Merchants same, Set<Subscription> known) {
        merchants = same.merchants;
        accounts = same.accounts;
        accountsByPlugin = same.accountsByPlugin;
        merchantsByKey = same.merchantsByKey;
        merchantsByPartner = same.merchantsByPartner;
        partners = same.partners;
        partnersByKey = same.partnersByKey;
        heldAccounts = same.heldAccounts;
        sharedSecrets = same.sharedSecrets;
        subscriptions = same.subscriptions;
        absent = known.stream()
                .filter(each -> !subscriptions.contains(each))
                .collect(Collectors.groupingBy(Subscription::subscriber));
    }

    private void subscribe(String subscriber, Endpoint endpoint) {
        endpoint.events().forEach(type -> subscriptions.add(new Subscription(subscriber, endpoint.id(), type)));
    }

    /** @param known the subscriptions that any host has lately had */
    public Merchants withKnownSubscriptions(Set<Subscription> known) {
        return new Merchants(this, known);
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
        return Collections.unmodifiableCollection(merchants.values());
    }

    public Optional<Merchant> merchant(String id) {
        return Optional.ofNullable(merchants.get(id));
    }

    /** @param hash as {@link ApiKey#hash} makes it */
    public Optional<Merchant> withKey(String hash) {
        return Optional.ofNullable(merchantsByKey.get(hash));
    }

    public Optional<Partner> partnerWithKey(String hash) {
        return Optional.ofNullable(partnersByKey.get(hash));
    }

    public Optional<Partner> partner(String id) {
        return Optional.ofNullable(partners.get(id));
    }

    public List<Merchant> ofPartner(String partner) {
        return Collections.unmodifiableList(merchantsByPartner.getOrDefault(partner, List.of()));
    }

    public Optional<GatewayAccount<?>> account(int id) {
        return Optional.ofNullable(accounts.get(id));
    }

    public boolean sharesSigningSecret(GatewayAccount<?> account) {
        return !Collections.disjoint(sharedSecrets, account.signingSecrets());
    }

    /** Whether the account's jobs must wait, until its settings are corrected or its keys confirmed. */
    public boolean holdsAccount(int id) {
        GatewayAccount<?> account = accounts.get(id);
        return account == null
                ? heldAccounts.contains(id)
                : account.registration().isHeld();
    }

    /** Whether deliveries to the endpoint must wait, until its settings are corrected. */
    public boolean holdsEndpoint(String merchant, String id) {
        Merchant owner = merchants.get(merchant);
        return owner != null
                && owner.endpoints().stream()
                        .filter(endpoint -> endpoint.id().equals(id))
                        .findFirst()
                        .map(endpoint -> endpoint.secrets().isEmpty())
                        .orElse(owner.held());
    }

    /** In the order of {@link GatewayAccount#BY_SENIORITY}. */
    public List<GatewayAccount<?>> accountsOf(String plugin) {
        return Collections.unmodifiableList(accountsByPlugin.getOrDefault(plugin, List.of()));
    }
}
