package dev.wasl.server.console.overview;

import dev.wasl.core.Core;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.outbox.Lane;
import dev.wasl.core.reconcile.Run;
import dev.wasl.core.request.Page;
import dev.wasl.core.tally.Tallies;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Screen;
import dev.wasl.server.console.desk.Visit;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

public record OverviewPage(Core core) {
    public static final List<String> PERIODS = List.of("7", "30", "90");

    private static final int CASES_SHOWN = 4;
    private static final int RUNS_SOUGHT_FOR_DAYS = 90;

    /** The owner is a provider's name or an endpoint's host, or empty for the merchant's own chores. */
    public record Waiting(Lane.Kind kind, String owner, int jobs, Instant since) {}

    public void addTo(Desk desk) {
        desk.page("", this::show);
    }

    private void show(Visit visit) {
        String period = visit.given("days").filter(PERIODS::contains).orElse("30");
        LocalDate first = visit.today().minusDays(Long.parseLong(period) - 1);
        Tallies.Period tallied = core.tallies().between(visit.merchant(), first, visit.today());
        Figures figures = new Figures(tallied.days(), first, visit.today());
        String currency = visit.given("currency")
                .filter(figures.currencies()::contains)
                .or(() -> figures.currencies().stream().findFirst())
                .orElse("EGP");
        visit.render(
                "overview",
                "period",
                period,
                "complete",
                tallied.complete(),
                "figures",
                figures,
                "chart",
                figures.chart(currency),
                "cases",
                core.cases()
                        .newest(visit.merchantId(), true, new Page.Request(null, CASES_SHOWN))
                        .data(),
                "lastNotices",
                core.lastNotices().of(visit.merchantId()),
                "runs",
                lastRuns(visit),
                "queues",
                queues(new Screen(visit)));
    }

    /** By provider. */
    private Map<String, Run> lastRuns(Visit visit) {
        return core
                .reconciliations()
                .runs()
                .latest(visit.merchantId(), visit.today().minusDays(RUNS_SOUGHT_FOR_DAYS), visit.today())
                .stream()
                .collect(Collectors.toMap(Run::provider, run -> run, (newer, older) -> newer));
    }

    private List<Waiting> queues(Screen screen) {
        Merchant merchant = screen.merchant();
        Map<String, String> owners = new HashMap<>();
        merchant.accounts()
                .forEach((provider, account) -> owners.put(Integer.toString(account.id()), screen.provider(provider)));
        merchant.endpoints()
                .forEach(endpoint -> owners.put(
                        Lane.deliveries(merchant.id(), endpoint.id()).owner(),
                        endpoint.url().getHost()));
        // A merchant may be named like another's account number.
        Predicate<Lane> own = lane -> lane.kind() == Lane.Kind.CHORES
                ? lane.equals(Lane.chores(merchant.id()))
                : owners.containsKey(lane.owner());
        return core
                .backlogs()
                .depths(own.and(
                        lane -> !lane.isPaused(core.context().merchants().get())))
                .stream()
                .map(depth -> new Waiting(
                        depth.lane().kind(),
                        owners.getOrDefault(depth.lane().owner(), ""),
                        depth.waiting(),
                        depth.oldest()))
                .toList();
    }
}
