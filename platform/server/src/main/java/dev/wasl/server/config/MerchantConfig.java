package dev.wasl.server.config;

import dev.wasl.core.merchants.Brand;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.WayAccount;
import dev.wasl.spi.Secret;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One merchant, as far as its section can be read. What has a mistake is left out or has its default.
 *
 * @param providers by provider id, in the order written
 * @param providerIds all that the section names, readable or not
 * @param texts every value in the section, which tells whether a secret has been withdrawn
 */
public record MerchantConfig(
        String id,
        Mode mode,
        ZoneId timezone,
        List<Secret> apiKeys,
        Surplus surplus,
        Reconcile reconcile,
        Set<String> returnSchemes,
        List<Endpoint> endpoints,
        Optional<Secret> alertWebhook,
        Map<String, ProviderAccount> providers,
        Set<String> providerIds,
        Brand brand,
        Map<String, List<WayAccount>> ways,
        Set<Secret> texts,
        List<Fault> faults,
        Location location) {
    public static final int MIN_LIVE_KEY_LENGTH = 24;

    static final String NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,63}";

    /** These run code or open content in the browser itself, so they are no app's. */
    private static final String BROWSER_SCHEMES =
            "https?|javascript|vbscript|data|blob|file|filesystem|about|view-source";

    public enum Mode {
        TEST,
        LIVE
    }

    public enum Surplus {
        REFUND,
        HOLD
    }

    public enum Reconcile {
        DAILY,
        MANUAL
    }

    public boolean live() {
        return mode == Mode.LIVE;
    }

    /** Nothing can have been stored under any other name. */
    public boolean hasValidId() {
        return id.matches(NAME);
    }

    static Map<String, MerchantConfig> readAll(Value value) {
        Map<String, MerchantConfig> merchants = new LinkedHashMap<>();
        value.entries().forEach((id, section) -> merchants.put(id, read(id, section)));
        return Collections.unmodifiableMap(merchants);
    }

    static MerchantConfig read(String id, Value value) {
        Location whole = value.location();
        Faults faults = new Faults(id);
        if (!id.matches(NAME)) {
            faults.add(
                    whole,
                    value.error("must be named with at most 64 letters, digits, - and _, as the name goes into URLs"));
        }
        faults.attempt(
                whole,
                () -> value.only(
                        "mode",
                        "timezone",
                        "api_keys",
                        "surplus",
                        "reconcile",
                        "return_schemes",
                        "endpoints",
                        "alerts",
                        "providers",
                        "name",
                        "logo",
                        "color",
                        "ways"));
        Keys keys = value.isMapping() ? value.keys() : new Keys(whole, Map.of());
        Mode mode = faults.attempt(whole, () -> keys.required("mode").choice(Mode.class))
                .orElse(Mode.TEST);
        boolean live = mode == Mode.LIVE;
        Location keysPart = whole.child("api_keys");
        List<Secret> apiKeys =
                faults.attempt(keysPart, () -> keys.list("api_keys", key -> key)).orElse(List.of()).stream()
                        .flatMap(key -> faults.attempt(keysPart, () -> readApiKey(key, live)).stream())
                        .toList();
        Map<String, Value> sections = optional(faults, whole, () -> keys.optional("providers", Value::entries))
                .orElse(Map.of());
        Map<String, ProviderAccount> providers = new LinkedHashMap<>();
        sections.forEach((provider, section) -> faults.attempt(
                        section.location(), () -> ProviderAccount.read(provider, section, mode))
                .ifPresent(account -> providers.put(provider, account)));
        return new MerchantConfig(
                id,
                mode,
                optional(faults, whole, () -> keys.optional("timezone", MerchantConfig::readTimezone))
                        .orElse(ZoneId.of("UTC")),
                apiKeys,
                optional(faults, whole, () -> keys.optional("surplus", surplus -> surplus.choice(Surplus.class)))
                        .orElse(Surplus.REFUND),
                optional(faults, whole, () -> keys.optional("reconcile", when -> when.choice(Reconcile.class)))
                        .orElse(Reconcile.DAILY),
                faults.attempt(whole, () -> Set.copyOf(keys.list("return_schemes", MerchantConfig::readScheme)))
                        .orElse(Set.of()),
                optional(faults, whole, () -> keys.optional("endpoints"))
                        .map(endpoints -> EndpointConfig.readAll(endpoints, live, whole, faults))
                        .orElse(List.of()),
                optional(faults, whole.child("alerts"), () -> Config.readAlertWebhook(keys)),
                Collections.unmodifiableMap(providers),
                Collections.unmodifiableSet(sections.keySet()),
                new Brand(
                        optional(faults, whole.child("name"), () -> keys.optional("name", CheckoutConfig::readName))
                                .orElse(id),
                        optional(faults, whole.child("color"), () -> keys.optional("color", CheckoutConfig::readColor))
                                .orElse(null),
                        optional(faults, whole.child("logo"), () -> keys.optional("logo", CheckoutConfig::readLogo))
                                .orElse(null)),
                optional(
                                faults,
                                whole.child("ways"),
                                () -> keys.optional("ways", ways -> CheckoutConfig.readWays(ways, sections.keySet())))
                        .orElse(Map.of()),
                value.texts().filter(text -> !text.isBlank()).map(Secret::new).collect(Collectors.toUnmodifiableSet()),
                faults.list(),
                whole);
    }

    private static <T> Optional<T> optional(Faults faults, Location part, Supplier<Optional<T>> reading) {
        return faults.attempt(part, reading).flatMap(read -> read);
    }

    private static Secret readApiKey(Value value, boolean live) {
        Secret key = value.token();
        if (live && key.reveal().length() < MIN_LIVE_KEY_LENGTH) {
            throw value.error("must have at least " + MIN_LIVE_KEY_LENGTH
                    + " characters for a live merchant; `openssl rand -hex 24` makes one");
        }
        return key;
    }

    private static String readScheme(Value value) {
        String scheme = value.text().toLowerCase(Locale.ROOT);
        if (!scheme.matches("[a-z][a-z0-9+.-]*") || scheme.matches(BROWSER_SCHEMES)) {
            throw value.error("must be an app's own URL scheme, such as myshop for myshop://paid");
        }
        return scheme;
    }

    static ZoneId readTimezone(Value value) {
        try {
            return ZoneId.of(value.text());
        } catch (DateTimeException e) {
            throw value.error("must be a time zone such as Africa/Cairo");
        }
    }
}
