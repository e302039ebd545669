package dev.wasl.server.onboarding;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.Brand;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Scope;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.Change;
import dev.wasl.core.onboarding.MerchantChanges;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.onboarding.StoredMerchant.Account;
import dev.wasl.core.onboarding.StoredMerchant.Endpoint;
import dev.wasl.core.onboarding.StoredMerchant.HashedKey;
import dev.wasl.core.onboarding.StoredMerchant.Profile;
import dev.wasl.core.operators.Activity.Action;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.client.AddressGuard;
import dev.wasl.server.config.StarterConfig;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.deployment.Plan;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that can be done to a stored merchant. It does not authorise: its callers do. Settings have the keys of the
 * configuration file. A change is in the activity log, and serves on this host, by the time that its method returns.
 */
public record MerchantSettings(MerchantEditor editor, AddressGuard guard, Probes probes, Environment environment) {
    private static final Set<String> PROFILE_KEYS = Set.of(
            "mode",
            "name",
            "timezone",
            "surplus",
            "reconcile",
            "return_schemes",
            "alerts",
            "color",
            "logo",
            "ways",
            "suspended");
    private static final int MAX_ACCOUNTS = 16;
    private static final int MAX_ENDPOINTS = 10;
    private static final int MAX_KEYS = 50;
    private static final int MAX_URL_LENGTH = 2000;
    /** How long a rotated secret still signs beside the new one, while the merchant's app is given that. */
    private static final Duration SECRET_OVERLAP = Duration.ofDays(1);

    public MerchantView create(@Nullable String partner, String id, Map<String, Object> settings, Author by) {
        environment.encryption().requireKey();
        return get(editor.create(
                        by,
                        () -> changeProfile(
                                StoredMerchant.empty(Fields.name("id", id), partner, environment.now()), settings))
                .subject());
    }

    public MerchantView get(String id) {
        return MerchantView.of(editor.find(id));
    }

    /** It asks the database, so it knows a merchant that another host has only just made. */
    public boolean belongsTo(String id, String partner) {
        return editor.store()
                .find(id)
                .filter(merchant -> partner.equals(merchant.partner()))
                .isPresent();
    }

    public Page<MerchantView> list(String partner, Page.Request page) {
        return editor.store().ofPartner(partner, page).map(MerchantView::of);
    }

    /** A key that is left out stays as it is, and a null removes one. */
    public MerchantView patch(String id, Map<String, Object> changes, Author by) {
        editor.edit(id, MerchantEditor.PROFILE, by, before -> changeProfile(before, changes));
        return get(id);
    }

    private Change changeProfile(StoredMerchant before, Map<String, Object> changes) {
        Profile old = before.profile();
        Map<String, Object> settings = new LinkedHashMap<>(old.settings());
        changes.forEach((key, value) -> {
            if (!PROFILE_KEYS.contains(key)) {
                throw new InvalidField(Excerpt.of(key), "is not a setting of a merchant");
            }
            settings.compute(key, (same, was) -> value);
        });
        boolean isNew = before.version() == 0;
        // Its keys were handed out for one mode.
        if (!isNew && !Objects.equals(settings.get("mode"), old.settings().get("mode"))) {
            throw new InvalidField("mode", "cannot change; add a merchant with another id");
        }
        if (changes.get("alerts") instanceof Map<?, ?> alerts && alerts.get("webhook") instanceof String url) {
            checkedUrl("alerts.webhook", url);
        }
        if (!(requireNonNullElse(settings.remove("suspended"), old.suspended()) instanceof Boolean suspended)) {
            throw new InvalidField("suspended", "must be true or false");
        }
        Optional<Brand.Image> logo =
                Optional.ofNullable(settings.remove("logo")).map(StoredConfig::readLogo);
        String logoType =
                changes.containsKey("logo") ? logo.map(Brand.Image::mediaType).orElse(null) : old.logoType();
        Action action = isNew
                ? Action.CREATE_MERCHANT
                : suspended == old.suspended() ? Action.CHANGE_MERCHANT : suspended ? Action.SUSPEND : Action.RESUME;
        return new Change(
                before.withProfile(new Profile(settings, suspended, logoType)),
                action,
                before.id(),
                String.join(", ", changes.keySet()),
                logo.orElse(null));
    }

    public List<AccountView> accounts(String id) {
        StoredMerchant merchant = editor.findReadable(id);
        Plan plan = editor.deployer().trial(merchant);
        return merchant.accounts().stream()
                .map(account -> AccountView.of(account, plan, editor.deployer().current(), environment.urls()))
                .toList();
    }

    public AccountView account(String id, String name) {
        return one(accounts(id), AccountView::id, name, "account");
    }

    /** Replaces all of the account's settings. {@link Secret#MASK} in place of a secret keeps the saved one. */
    public AccountView putAccount(String id, String name, Map<String, Object> given, Author by) {
        editor.edit(id, "providers." + name, by, before -> {
            Optional<Account> old = before.account(name);
            Map<String, Object> settings =
                    MaskedSettings.unmask(given, old.map(Account::settings).orElse(Map.of()));
            String plugin = settings.getOrDefault("plugin", name).toString();
            if (!plugin.equals(name) && editor.deployer().pluginIds().contains(name)) {
                throw new InvalidField("plugin", "must be " + name + " for an account of that name");
            }
            if (settings.get("base_url") instanceof String url && !before.live()) {
                checkedUrl("base_url", url);
            }
            Function<String, StoredMerchant> with = seniority -> before.withAccounts(put(
                    before.accounts(),
                    Account::name,
                    new Account(name, plugin, settings, seniority),
                    MAX_ACCOUNTS,
                    "accounts"));
            StoredMerchant asJunior = with.apply(environment.ids().next("acc"));
            editor.deployer()
                    .trial(asJunior)
                    .account(name)
                    .flatMap(AccountSettings::dialledHost)
                    .ifPresent(host -> guard.requireAllowed("host", host));
            StoredMerchant after = old.filter(
                            any -> signingSecrets(before, name).containsAll(signingSecrets(asJunior, name)))
                    .map(Account::seniority)
                    .map(with)
                    .orElse(asJunior);
            return new Change(
                    after,
                    Action.SAVE_ACCOUNT,
                    name,
                    changedKeys(old.map(Account::settings).orElse(Map.of()), settings));
        });
        return account(id, name);
    }

    private List<Secret> signingSecrets(StoredMerchant merchant, String account) {
        return editor.deployer()
                .trial(merchant)
                .account(account)
                .map(read -> read.usage().signingSecrets())
                .orElse(List.of());
    }

    private static String changedKeys(Map<String, Object> before, Map<String, Object> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .collect(Collectors.joining(", "));
    }

    public void removeAccount(String id, String name, Author by) {
        editor.edit(
                id,
                "providers." + name,
                by,
                before -> new Change(
                        before.withAccounts(without(before.accounts(), Account::name, name, "account")),
                        Action.REMOVE_ACCOUNT,
                        name,
                        ""));
    }

    public CompletableFuture<CredentialCheck> checkAccount(String id, String name) {
        StoredMerchant merchant = editor.findReadable(id);
        if (merchant.account(name).isEmpty()) {
            throw Rejection.notFound("account");
        }
        return probes.check(
                editor.deployer().trial(merchant).account(name).orElseThrow(() -> Deployment.heldBack("this account")));
    }

    public List<KeyView> keys(String id) {
        return editor.find(id).keys().stream().map(key -> KeyView.of(key, null)).toList();
    }

    public KeyView addKey(String id, Set<Scope> scopes, @Nullable String name, Author by) {
        if (scopes.isEmpty()) {
            throw new InvalidField("scopes", "must not be empty");
        }
        String text = StarterConfig.newApiKey(editor.find(id).live());
        HashedKey key = new HashedKey(
                environment.ids().next("key"),
                Fields.optionalName("name", name),
                ApiKey.hash(text),
                text.substring(text.length() - 4),
                Set.copyOf(scopes),
                environment.now());
        MerchantChanges.Saved saved = editor.edit(
                id,
                "api_keys",
                by,
                before -> new Change(
                        before.withKeys(put(before.keys(), HashedKey::id, key, MAX_KEYS, "keys")),
                        Action.ADD_KEY,
                        key.id(),
                        describe(key)));
        return saved.repeat() ? one(keys(id), KeyView::id, saved.subject(), "key") : KeyView.of(key, text);
    }

    public void removeKey(String id, String key, Author by) {
        editor.edit(
                id,
                "api_keys",
                by,
                before -> new Change(
                        before.withKeys(without(before.keys(), HashedKey::id, key, "key")),
                        Action.REMOVE_KEY,
                        key,
                        describe(one(before.keys(), HashedKey::id, key, "key"))));
    }

    public List<EndpointView> endpoints(String id) {
        return editor.findReadable(id).endpoints().stream()
                .map(endpoint -> EndpointView.of(endpoint, null))
                .toList();
    }

    public EndpointView endpoint(String id, String endpoint) {
        return one(endpoints(id), EndpointView::id, endpoint, "endpoint");
    }

    /** With no events, it gets the usual ones. */
    public EndpointView addEndpoint(String id, String url, List<String> events, Author by) {
        String secret = StarterConfig.newEndpointSecret();
        return saveEndpoint(
                id,
                Action.ADD_ENDPOINT,
                secret,
                by,
                before -> new Endpoint(
                        environment.ids().next("ep"),
                        checkedUrl("url", url),
                        events,
                        List.of(secret),
                        null,
                        environment.now()));
    }

    /** A null leaves that as it is. */
    public EndpointView changeEndpoint(
            String id, String endpoint, @Nullable String url, @Nullable List<String> events, Author by) {
        return saveEndpoint(id, Action.CHANGE_ENDPOINT, null, by, before -> {
            Endpoint old = one(before.endpoints(), Endpoint::id, endpoint, "endpoint");
            return new Endpoint(
                    old.id(),
                    url == null ? old.url() : checkedUrl("url", url),
                    requireNonNullElse(events, old.events()),
                    old.secrets(),
                    old.overlapEnds(),
                    old.createdAt());
        });
    }

    public EndpointView rotateEndpoint(String id, String endpoint, Author by) {
        String secret = StarterConfig.newEndpointSecret();
        return saveEndpoint(id, Action.ROTATE_ENDPOINT, secret, by, before -> {
            Endpoint old = one(before.endpoints(), Endpoint::id, endpoint, "endpoint");
            Instant now = environment.now();
            // After a rotation whose answer was lost, the app still has the secret from before it.
            boolean overlapping = old.overlapEnds() != null && now.isBefore(old.overlapEnds());
            List<String> secrets = Stream.concat(
                            Stream.of(secret), old.secrets().stream().limit(overlapping ? 3 : 1))
                    .toList();
            return new Endpoint(old.id(), old.url(), old.events(), secrets, now.plus(SECRET_OVERLAP), old.createdAt());
        });
    }

    private EndpointView saveEndpoint(
            String id, Action action, @Nullable String secret, Author by, Function<StoredMerchant, Endpoint> edit) {
        MerchantChanges.Saved saved = editor.edit(id, "endpoints", by, before -> {
            Endpoint endpoint = edit.apply(before);
            return new Change(
                    before.withEndpoints(put(before.endpoints(), Endpoint::id, endpoint, MAX_ENDPOINTS, "endpoints")),
                    action,
                    endpoint.id(),
                    describe(endpoint));
        });
        return EndpointView.of(
                one(editor.findReadable(id).endpoints(), Endpoint::id, saved.subject(), "endpoint"),
                saved.repeat() ? null : secret);
    }

    public void removeEndpoint(String id, String endpoint, Author by) {
        editor.edit(
                id,
                "endpoints",
                by,
                before -> new Change(
                        before.withEndpoints(without(before.endpoints(), Endpoint::id, endpoint, "endpoint")),
                        Action.REMOVE_ENDPOINT,
                        endpoint,
                        describe(one(before.endpoints(), Endpoint::id, endpoint, "endpoint"))));
    }

    public CompletableFuture<Deliveries.EndpointCheck> testEndpoint(String id, String endpoint) {
        editor.findReadable(id);
        editor.refresh();
        Merchant merchant =
                environment.merchants().get().merchant(id).orElseThrow(() -> Rejection.notFound("merchant"));
        return probes.check(merchant, one(merchant.endpoints(), each -> each.id(), endpoint, "endpoint"));
    }

    private static String describe(HashedKey key) {
        return "…" + key.lastFour() + ", "
                + key.scopes().stream().sorted().map(EnumNames::of).collect(Collectors.joining(", "));
    }

    /** Never the whole URL, which may hold a credential. */
    private static String describe(Endpoint endpoint) {
        return String.valueOf(URI.create(endpoint.url()).getHost());
    }

    private String checkedUrl(String field, String url) {
        Fields.text(field, url, MAX_URL_LENGTH);
        guard.requireAllowedUrl(field, url);
        return url;
    }

    private static <T> T one(List<T> items, Function<T, String> idOf, String id, String what) {
        return items.stream()
                .filter(item -> idOf.apply(item).equals(id))
                .findFirst()
                .orElseThrow(() -> Rejection.notFound(what));
    }

    private static <T> List<T> without(List<T> items, Function<T, String> idOf, String id, String what) {
        T removed = one(items, idOf, id, what);
        return items.stream().filter(item -> !item.equals(removed)).toList();
    }

    /** In place of the item with the same id, or else at the end. */
    private static <T> List<T> put(List<T> items, Function<T, String> idOf, T item, int most, String what) {
        Map<String, T> byId = new LinkedHashMap<>();
        Stream.concat(items.stream(), Stream.of(item)).forEach(each -> byId.put(idOf.apply(each), each));
        if (byId.size() > most) {
            throw new InvalidField(what, "may be at most " + most + " for one merchant; remove one first");
        }
        return List.copyOf(byId.values());
    }
}
