package dev.wasl.server.console;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.domain.Case;
import dev.wasl.core.gateways.AccountHealth;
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
import java.util.stream.Stream;

public record ProvidersPage(
        LastNotices lastNotices,
        AccountHealth health,
        Cases cases,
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
            Optional<Instant> lastNotice,
            List<Trouble> troubles) {}

    /** @param name a kind of case, or an account's health */
    public record Trouble(Enum<?> name, Optional<CaseView> supportCase) {}

    public void addTo(ConsoleRouter router) {
        router.page("/providers", this::show);
    }

    private Stream<Trouble> troublesOf(GatewayAccount<?> account) {
        Stream<Trouble> reported = Stream.of(
                        Case.Kind.CREDENTIALS_REFUSED, Case.Kind.BAD_SIGNATURES, Case.Kind.UNREADABLE_NOTICE)
                .flatMap(kind -> cases.openAbout(account.merchant(), kind, Integer.toString(account.id())).stream())
                .map(open -> new Trouble(open.kind(), Optional.of(open)));
        return Stream.concat(
                reported,
                Stream.of(health.status(account))
                        .filter(status -> status != AccountHealth.Status.UP)
                        .map(status -> new Trouble(status, Optional.empty())));
    }

    private void show(ConsoleRequest request) {
        Merchant merchant = request.merchant();
        Registry registry = plugins.registry();
        Map<Integer, Instant> received = lastNotices.of(merchant.id());
        Set<String> providers = new TreeSet<>(merchant.accounts().keySet());
        providers.addAll(deployment.get().heldAccountsOf(merchant.id()));
        List<Row> rows = new ArrayList<>();
        for (String provider : providers) {
            Optional<GatewayAccount<?>> account =
                    Optional.ofNullable(merchant.accounts().get(provider));
            rows.add(new Row(
                    provider,
                    urls.webhook(provider, merchant.id()),
                    account.map(GatewayAccount::id).flatMap(simulations::of).isPresent(),
                    Optional.ofNullable(registry.providers()
                            .get(account.map(GatewayAccount::pluginId).orElse(provider))),
                    account.map(GatewayAccount::id).map(received::get),
                    account.stream().flatMap(this::troublesOf).toList()));
        }
        request.render(
                "providers",
                "rows",
                rows,
                "refusals",
                request.operator().runsTheHost() ? registry.refusals() : List.of());
    }
}
