package dev.wasl.server.deployment;

import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Masker;
import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TimeLimit;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.config.Section;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.SimulatorUrls;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.simulator.Simulator;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One account's section as its plugin reads it. This needs no database, so {@code wasl check} can do it too. */
public record AccountSettings<S>(
        MerchantConfig merchant,
        ProviderAccount configured,
        Provider<S> provider,
        PluginGuard guard,
        Map<String, Object> values,
        S settings,
        Settings.Usage usage,
        Registration.Claim claim,
        Set<String> scopes,
        int callsPerSecond,
        Optional<Duration> firstPoll) {
    /** Random for each process, so that nobody outside can sign notices for a simulated gateway. */
    private static final String SIMULATED_SEED = UUID.randomUUID().toString();

    /** Makes every call to the plugin about the account, under one time limit. Throws {@link ConfigError}. */
    public static AccountSettings<?> read(
            MerchantConfig merchant, ProviderAccount configured, Registry.Entry plugin, String publicUrl) {
        Section section = configured.settings();
        try {
            return plugin.guard()
                    .work()
                    .run(
                            PluginGuard.SETUP_TIMEOUT,
                            () -> read(merchant, configured, plugin.provider(), plugin.guard(), publicUrl));
        } catch (ConfigError e) {
            throw e;
        } catch (InvalidField e) {
            throw section.error(e);
        } catch (TimeLimit.Abandoned | Rejection e) {
            throw new PluginTimeout(section.location(), "was not read: " + e.getMessage());
        } catch (Throwable e) {
            throw section.location()
                    .error("made its plugin fail with " + e.getClass().getName());
        }
    }

    /**
     * Reads all of a plugin's accounts under one time limit, since thousands of changes of thread would take seconds.
     * One that has a mistake is left out, and so are all if the plugin fails or hangs, for {@link #read} to say why.
     */
    static List<AccountSettings<?>> readAll(List<MerchantConfig> merchants, Registry.Entry plugin, String publicUrl) {
        List<Supplier<AccountSettings<?>>> readings = new ArrayList<>();
        merchants.forEach(merchant -> merchant.providers().values().stream()
                .filter(account -> account.plugin().equals(plugin.id()))
                .forEach(account ->
                        readings.add(() -> read(merchant, account, plugin.provider(), plugin.guard(), publicUrl))));
        try {
            return readings.size() < 2
                    ? List.of()
                    : plugin.guard().work().run(PluginGuard.SETUP_TIMEOUT, () -> readEach(readings));
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            return List.of();
        }
    }

    private static List<AccountSettings<?>> readEach(List<Supplier<AccountSettings<?>>> readings) {
        List<AccountSettings<?>> read = new ArrayList<>();
        for (Supplier<AccountSettings<?>> reading : readings) {
            try {
                read.add(reading.get());
            } catch (InvalidField | ConfigError mistake) {
                // It is read again by itself.
            }
        }
        return read;
    }

    private static <S> AccountSettings<S> read(
            MerchantConfig merchant,
            ProviderAccount configured,
            Provider<S> provider,
            PluginGuard guard,
            String publicUrl) {
        Section section = configured.settings();
        Map<String, Object> values = new LinkedHashMap<>();
        if (configured.simulate()) {
            Simulator<S> simulator = provider.simulator()
                    .orElseThrow(() -> section.locate("simulate").error("needs a simulator, which this plugin lacks"));
            values.putAll(simulator.settings(
                    Hashes.fingerprint(SIMULATED_SEED + merchant.id() + " " + configured.provider())));
            values.put("base_url", new SimulatorUrls(publicUrl, merchant.id(), configured.provider()).gateway());
        }
        values.putAll(section.values());
        Settings raw = new Settings(values, merchant.live());
        S settings = provider.settings(raw);
        raw.baseUrl("https://unused.invalid");
        Settings.Usage usage = raw.usage();
        if (!usage.unknownKeys().isEmpty()) {
            throw section.locate(usage.unknownKeys().get(0)).error("is not a setting of " + provider.id());
        }
        return new AccountSettings<>(
                merchant,
                configured,
                provider,
                guard,
                values,
                settings,
                usage,
                new Registration.Claim(
                        merchant.id(),
                        merchant.live(),
                        configured.provider(),
                        configured.simulate(),
                        // A name that has been used must stay with its plugin too.
                        (configured.provider().equals(provider.id()) ? "" : provider.id() + ":")
                                + provider.identity(settings),
                        configured.simulate() || !canIdentify(provider) ? null : fingerprint(merchant, usage)),
                Set.copyOf(provider.scopes(settings)),
                provider.callsPerSecond(settings),
                GatewayAccount.pollInterval(provider, settings, Duration.ZERO));
    }

    /** If a plugin cannot identify its account, changing the keys must not hold that account back. */
    private static boolean canIdentify(Provider<?> provider) {
        return provider.inquiries().stream()
                .flatMap(inquiries -> Stream.of(inquiries.getClass().getMethods()))
                .anyMatch(
                        method -> method.getName().equals("identify") && method.getDeclaringClass() != Inquiries.class);
    }

    /**
     * One salted hash of all the credentials that requests carry, so that no single one can be guessed from it. Signing
     * secrets count only where there are no others: the gateway never receives them, so it cannot confirm them.
     */
    private static String fingerprint(MerchantConfig merchant, Settings.Usage usage) {
        List<Secret> sent = new ArrayList<>(usage.secrets());
        usage.signingSecrets().forEach(sent::remove);
        return Hashes.fingerprint((sent.isEmpty() ? usage.secrets() : sent)
                .stream()
                        .map(Secret::reveal)
                        .sorted()
                        .collect(Collectors.joining("\n", "keys of " + merchant.id() + "\n", "")));
    }

    /** Whether a signed field tells their notices apart, so that they may share a signing secret. */
    boolean isDistinctFrom(AccountSettings<?> other) {
        return !scopes.isEmpty() && !other.scopes.isEmpty() && Collections.disjoint(scopes, other.scopes);
    }

    /** The settings read once more, without whatever the plugin has since cached in them, such as an access token. */
    public S freshSettings() {
        return provider.settings(new Settings(values, merchant.live()));
    }

    /** Where its connection goes, if it has one and is not simulated. */
    public Optional<String> dialledHost() {
        return configured.simulate()
                ? Optional.empty()
                : guard.work()
                        .run(
                                PluginGuard.SETUP_TIMEOUT,
                                () -> provider.connector()
                                        .map(connector ->
                                                connector.address(settings).host()));
    }

    public Masker masker() {
        return new Masker(usage.secrets());
    }

    /** Where its gateway should send notices, if it sends any. */
    public Optional<URI> webhookUrl(PublicUrls urls) {
        return webhookUrl(provider, merchant.id(), merchant.location().isStored(), urls);
    }

    /** The same, for an account that is still to be made. */
    public static Optional<URI> webhookUrl(Provider<?> provider, String merchant, boolean stored, PublicUrls urls) {
        // At the shared URL, a plugin that verifies by a call would have to make one for every merchant.
        return Optional.of(provider.id())
                .filter(plugin -> provider.sendsNotices())
                .map(plugin -> provider.verifier().isPresent() && stored
                        ? urls.webhook(plugin, merchant)
                        : urls.webhook(plugin));
    }

    @Override
    public String toString() {
        return merchant.id() + "/" + configured.provider();
    }
}
