package dev.wasl.server.deployment;

import dev.wasl.core.merchant.PluginGuard;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.plugin.Registry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides whom a provider's trouble stops. If an edit to its settings brought it, the edit is refused, and so is an
 * update to its plugin. With no older version to go on, that provider alone is set aside, so that other plugins and
 * edits still take effect.
 */
final class Quarantine {
    private static final Logger LOG = LoggerFactory.getLogger(Quarantine.class);

    /** The guard stands for a plugin's version without keeping its classes. */
    private record Trial(PluginGuard version, Map<String, List<Object>> sections) {}

    private final Map<String, Trial> failed = new HashMap<>();
    private final Map<String, Trial> refusedUpdates = new HashMap<>();
    private @Nullable Config running;

    /** One that failed is not tried again on the same settings, since it may hang each time. */
    boolean passes(Config config, Registry.Entry update, Runnable setUp) {
        Trial trial = new Trial(update.guard(), sections(config, update.id()));
        if (trial.equals(refusedUpdates.get(update.id()))) {
            return false;
        }
        try {
            setUp.run();
            return true;
        } catch (ConfigError e) {
            LOG.error(
                    "{} keeps its old version, since {} cannot use its settings: {}",
                    update.id(),
                    update.version(),
                    e.getMessage());
            refusedUpdates.put(update.id(), trial);
            return false;
        }
    }

    /** The provider's accounts after one step of setting them up, or none if it is set aside. */
    <T> List<T> attempt(Config config, Registry.Entry plugin, Supplier<List<T>> step) {
        Trial trial = new Trial(plugin.guard(), sections(config, plugin.id()));
        Trial last = failed.get(plugin.id());
        if (trial.equals(last)) {
            return List.of();
        }
        try {
            List<T> accounts = step.get();
            failed.remove(plugin.id());
            return accounts;
        } catch (ConfigError e) {
            boolean alreadyAside = last != null && last.version().equals(trial.version());
            boolean pluginsFault = running == null
                    ? e instanceof PluginFailure
                    : alreadyAside || trial.sections().equals(sections(running, plugin.id()));
            if (!pluginsFault) {
                throw e;
            }
            LOG.error("{} is set aside until its plugin or its settings change: {}", plugin.id(), e.getMessage());
            failed.put(plugin.id(), trial);
            return List.of();
        }
    }

    void deployed(Config config) {
        running = config;
    }

    /** By merchant, and without line numbers, which any edit above them moves. */
    private static Map<String, List<Object>> sections(Config config, String provider) {
        Map<String, List<Object>> sections = new HashMap<>();
        for (MerchantConfig merchant : config.merchants().values()) {
            ProviderAccount account = merchant.providers().get(provider);
            if (account != null) {
                sections.put(
                        merchant.id(),
                        List.of(
                                merchant.mode(),
                                account.simulate(),
                                account.settings().values()));
            }
        }
        return sections;
    }
}
