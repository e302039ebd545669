package dev.wasl.server.deployment;

import dev.wasl.core.merchant.Masker;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Hashes;
import dev.wasl.core.thread.TimeLimit;
import dev.wasl.server.config.Config;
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
import dev.wasl.spi.simulator.Simulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** One account's section as its plugin reads it. This needs no database, so {@code wasl check} can do it too. */
public record AccountSettings<S>(
        MerchantConfig merchant,
        ProviderAccount configured,
        Provider<S> provider,
        S settings,
        Settings.Usage usage,
        String identity,
        Set<String> scopes,
        int callsPerSecond) {
    /** A simulated gateway lives and dies with this process, so its secrets can too, and nobody outside can sign for it. */
    private static final String SIMULATED_SEED = UUID.randomUUID().toString();

    private static final Duration LONGEST_READING = Duration.ofSeconds(10);

    /** Every account whose plugin is there. It throws {@link ConfigError} at the first that cannot work. */
    public static List<AccountSettings<?>> readAll(Config config, Registry plugins, String publicUrl) {
        return plugins.providers().values().stream()
                .flatMap(plugin -> readAll(config, plugin, publicUrl).stream())
                .toList();
    }

    /** Every account of one provider. All that its plugin says of them is asked here, under a time limit. */
    public static List<AccountSettings<?>> readAll(Config config, Registry.Entry plugin, String publicUrl) {
        List<AccountSettings<?>> accounts = new ArrayList<>();
        for (MerchantConfig merchant : config.merchants().values()) {
            ProviderAccount configured = merchant.providers().get(plugin.id());
            if (configured != null) {
                accounts.add(readInTime(merchant, configured, plugin, publicUrl));
            }
        }
        refuseSharedSecrets(accounts);
        return accounts;
    }

    private static AccountSettings<?> readInTime(
            MerchantConfig merchant, ProviderAccount configured, Registry.Entry plugin, String publicUrl) {
        Section section = configured.settings();
        try {
            return plugin.guard()
                    .work()
                    .run(LONGEST_READING, () -> read(merchant, configured, plugin.provider(), publicUrl));
        } catch (ConfigError e) {
            throw e;
        } catch (InvalidField e) {
            throw section.error(e);
        } catch (TimeLimit.Abandoned | Refusal e) {
            throw new PluginFailure(section.location(), "was not read: " + e.getMessage());
        } catch (Throwable e) {
            throw new PluginFailure(
                    section.location(),
                    "made its plugin fail with " + e.getClass().getName());
        }
    }

    private static <S> AccountSettings<S> read(
            MerchantConfig merchant, ProviderAccount configured, Provider<S> provider, String publicUrl) {
        Section section = configured.settings();
        Map<String, Object> values = new LinkedHashMap<>();
        if (configured.simulate()) {
            Simulator<S> simulator = provider.simulator()
                    .orElseThrow(() -> section.locate("simulate").error("needs a simulator, which this plugin lacks"));
            values.putAll(simulator.settings(Hashes.fingerprint(SIMULATED_SEED + merchant.id() + " " + provider.id())));
            values.put("base_url", new SimulatorUrls(publicUrl, merchant.id(), provider.id()).gateway());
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
                settings,
                usage,
                provider.identity(settings),
                Set.copyOf(provider.scopes(settings)),
                provider.callsPerSecond(settings));
    }

    /** A notice belongs to the account whose secret signed it, so that must be one account. */
    private static void refuseSharedSecrets(List<AccountSettings<?>> accounts) {
        Map<Secret, List<AccountSettings<?>>> bySecret = new HashMap<>();
        for (AccountSettings<?> account : accounts) {
            for (Secret secret : new HashSet<>(account.usage().signingSecrets())) {
                List<AccountSettings<?>> sharing = bySecret.computeIfAbsent(secret, any -> new ArrayList<>());
                for (AccountSettings<?> other : sharing) {
                    if (account.scopes().isEmpty()
                            || other.scopes().isEmpty()
                            || !Collections.disjoint(account.scopes(), other.scopes())) {
                        throw account.configured()
                                .settings()
                                .location()
                                .error("shares its signing secret with merchant "
                                        + other.merchant().id() + ", so their notices could not be told apart");
                    }
                }
                sharing.add(account);
            }
        }
    }

    public Masker masker() {
        return new Masker(usage.secrets());
    }

    @Override
    public String toString() {
        return merchant.id() + "/" + provider.id();
    }
}
