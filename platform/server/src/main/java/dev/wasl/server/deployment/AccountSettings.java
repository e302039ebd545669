package dev.wasl.server.deployment;

import dev.wasl.core.merchant.Masker;
import dev.wasl.core.text.Hashes;
import dev.wasl.server.config.Config;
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
        MerchantConfig merchant, ProviderAccount configured, Provider<S> provider, S settings, Settings.Usage usage) {
    /** A simulated gateway lives and dies with this process, so its secrets can too, and nobody outside can sign for it. */
    private static final String SIMULATED_SEED = UUID.randomUUID().toString();

    /** Every account whose plugin is there. It throws {@link ConfigError} at the first that cannot work. */
    public static List<AccountSettings<?>> readAll(Config config, Registry plugins, String publicUrl) {
        List<AccountSettings<?>> accounts = new ArrayList<>();
        for (MerchantConfig merchant : config.merchants().values()) {
            for (ProviderAccount configured : merchant.providers().values()) {
                plugins.provider(configured.provider())
                        .ifPresent(provider -> accounts.add(read(merchant, configured, provider, publicUrl)));
            }
        }
        refuseSharedSecrets(accounts);
        return accounts;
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
        S settings;
        try {
            settings = provider.settings(raw);
            raw.baseUrl("https://unused.invalid");
        } catch (InvalidField e) {
            throw section.error(e);
        } catch (RuntimeException | LinkageError e) {
            throw section.location()
                    .error("made its plugin fail with " + e.getClass().getName());
        }
        Settings.Usage usage = raw.usage();
        if (!usage.unknownKeys().isEmpty()) {
            throw section.locate(usage.unknownKeys().get(0)).error("is not a setting of " + provider.id());
        }
        return new AccountSettings<>(merchant, configured, provider, settings, usage);
    }

    /** A notice belongs to the account whose secret signed it, so that must be one account. */
    private static void refuseSharedSecrets(List<AccountSettings<?>> accounts) {
        Map<List<Object>, List<AccountSettings<?>>> bySecret = new HashMap<>();
        for (AccountSettings<?> account : accounts) {
            for (Secret secret : new HashSet<>(account.usage().signingSecrets())) {
                List<AccountSettings<?>> sharing =
                        bySecret.computeIfAbsent(List.of(account.provider().id(), secret), any -> new ArrayList<>());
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

    private Set<String> scopes() {
        return provider.scopes(settings);
    }

    public Masker masker() {
        return new Masker(usage.secrets());
    }

    @Override
    public String toString() {
        return merchant.id() + "/" + provider.id();
    }
}
