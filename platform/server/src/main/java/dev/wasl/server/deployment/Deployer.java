package dev.wasl.server.deployment;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.server.config.Config;
import dev.wasl.server.plugin.Registry;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the current {@link Deployment}, of whatever the {@link Planner} lets serve. A stored merchant is built again
 * only when it has changed, or something that it was built with has. A step that throws changes nothing.
 */
public final class Deployer {
    private final MerchantBuilder builder;
    private final MerchantStore store;
    private final Planner planner;
    private Registry plugins;

    private volatile Deployment current;

    public Deployer(MerchantBuilder builder, Config config, Registry plugins) {
        this.builder = builder;
        this.store = builder.store();
        this.planner = new Planner(builder.simulations().publicUrl());
        this.plugins = plugins;
        this.current = new Deployment(config, Map.of());
        switchTo(config, plugins, true);
    }

    public Deployment current() {
        return current;
    }

    /** Takes up an edit of the file, or other plugins. */
    public synchronized void deploy(Config config, Registry registry) {
        Config before = current.config();
        switchTo(
                config,
                registry,
                !registry.providers().equals(plugins.providers())
                        || !config.secretsKeys().equals(before.secretsKeys())
                        || !config.alertWebhook().equals(before.alertWebhook()));
    }

    /** Takes up the changes to stored merchants, and returns those that were built again. */
    public synchronized Collection<Merchant> refresh() {
        long seen = current.storedVersion();
        long latest = store.version();
        if (latest == seen) {
            return List.of();
        }
        // A restore may have undone any change.
        if (latest < seen) {
            switchTo(current.config(), plugins, true);
            return current.merchants().all();
        }
        List<StoredMerchant> changed = store.changedAfter(seen);
        Pins pins = builder.registrations()
                .pins(changed.stream().map(StoredMerchant::id).toList());
        Map<String, Served> built = serveStored(changed, current.config(), plugins, pins);
        publish(current.with(built.values()));
        return built.values().stream().map(Served::merchant).toList();
    }

    /** What would come of these settings, with nothing running to fall back on. It changes nothing. */
    public synchronized Plan trial(StoredMerchant merchant) {
        return planner.plan(merchant, plugins, builder.registrations().pins(List.of(merchant.id())), Optional.empty());
    }

    public synchronized Set<String> pluginIds() {
        return plugins.providers().keySet();
    }

    /** Whether a plugin's new version can serve every account that the old one does, and takes each for the same. */
    public synchronized boolean accepts(Config config, Registry.Entry update) {
        return planner.accepts(
                        update,
                        plansOf(current.fromFile()),
                        running -> config.merchants().get(running.config().id()))
                && planner.accepts(update, plansOf(current.stored()), Plan::config);
    }

    private void switchTo(Config config, Registry registry, boolean rebuildStored) {
        List<StoredMerchant> rows = rebuildStored ? store.changedAfter(0) : List.of();
        Pins pins = rebuildStored
                ? builder.registrations().pins()
                : builder.registrations().pins(config.merchants().keySet());
        Map<String, Served> nextStored = rebuildStored ? serveStored(rows, config, registry, pins) : current.stored();
        Map<String, Served> nextFromFile = new LinkedHashMap<>();
        for (Plan plan : planner.plan(config, registry, pins, plansOf(current.fromFile()))) {
            if (!nextStored.containsKey(plan.config().id())) {
                nextFromFile.put(
                        plan.config().id(),
                        serve(
                                config,
                                plan,
                                null,
                                pins,
                                current.fromFile().get(plan.config().id())));
            }
        }
        publish(new Deployment(config, nextFromFile).with(nextStored.values()));
        plugins = registry;
    }

    private Map<String, Served> serveStored(List<StoredMerchant> rows, Config config, Registry registry, Pins pins) {
        Map<String, Served> built = new LinkedHashMap<>();
        List<Plan> plans = planner.plan(
                rows,
                registry,
                pins,
                id -> Optional.ofNullable(current.stored().get(id)).map(Served::plan));
        for (int i = 0; i < rows.size(); i++) {
            StoredMerchant row = rows.get(i);
            built.put(
                    row.id(),
                    serve(config, plans.get(i), row, pins, current.stored().get(row.id())));
        }
        return built;
    }

    private Served serve(Config config, Plan plan, @Nullable StoredMerchant row, Pins pins, @Nullable Served before) {
        Map<String, String> held = plan.heldPlugins();
        return new Served(
                plan,
                row,
                builder.build(config, plan, row, pins, before == null ? null : before.merchant()),
                held,
                pins.accountsOf(plan.config().id()).stream()
                        .filter(account -> held.containsKey(account.getProvider()))
                        .map(AccountsRecord::getId)
                        .collect(Collectors.toUnmodifiableSet()));
    }

    private void publish(Deployment next) {
        builder.simulations().unplugAllBut(next.merchants());
        current = next;
    }

    private static List<Plan> plansOf(Map<String, Served> merchants) {
        return merchants.values().stream().map(Served::plan).toList();
    }
}
