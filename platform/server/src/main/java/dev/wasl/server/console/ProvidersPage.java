package dev.wasl.server.console;

import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.notices.LastNotices;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.Simulations;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

public record ProvidersPage(
        LastNotices lastNotices,
        PublicUrls urls,
        Supplier<Deployment> deployment,
        Plugins plugins,
        Simulations simulations) {
    /** The plugin is absent while it is not loaded, and the account's notices then get 503. */
    public record Row(
            String provider,
            URI webhook,
            boolean simulated,
            Optional<Registry.Entry> plugin,
            Optional<Instant> lastNotice) {}

    public void addTo(ConsoleRouter router) {
        router.page("/providers", this::show);
    }

    private void show(ConsoleRequest request) {
        Merchant merchant = request.merchant();
        Registry registry = plugins.registry();
        Map<Integer, Instant> received = lastNotices.of(merchant.id());
        Set<String> providers = new TreeSet<>(merchant.accounts().keySet());
        providers.addAll(deployment.get().heldAccountsOf(merchant.id()));
        List<Row> rows = new ArrayList<>();
        for (String provider : providers) {
            Optional<Integer> account =
                    Optional.ofNullable(merchant.accounts().get(provider)).map(GatewayAccount::id);
            rows.add(new Row(
                    provider,
                    urls.webhook(provider, merchant.id()),
                    account.flatMap(simulations::of).isPresent(),
                    Optional.ofNullable(registry.providers()
                            .get(Optional.ofNullable(merchant.accounts().get(provider))
                                    .map(GatewayAccount::pluginId)
                                    .orElse(provider))),
                    account.map(received::get)));
        }
        request.render("providers", "rows", rows, "refusals", registry.refusals());
    }
}
