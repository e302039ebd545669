package dev.wasl.server.console.overview;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.Cases;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.notices.LastNotices;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.ReconciledDays.DayStatus;
import dev.wasl.core.reconciliation.ReconciledDays.ReconciledDay;
import dev.wasl.core.reconciliation.Runs;
import dev.wasl.core.store.Backlogs;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PaymentCounts;
import dev.wasl.core.support.Page;
import dev.wasl.server.console.CaseRow;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.console.ConsoleView;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public record OverviewPage(
        DailyReports dailyReports,
        PaymentCounts paymentCounts,
        Cases cases,
        LastNotices lastNotices,
        Runs runs,
        Backlogs backlogs,
        OrderReader orders) {
    public static final List<String> PERIODS = List.of("7", "30", "90");

    private static final int CASES_SHOWN = 4;
    private static final int MAX_RUN_AGE_DAYS = 90;

    /** The owner is a provider's name or an endpoint's host, or empty for the merchant's background jobs. */
    public record QueueRow(Lane.Kind kind, String owner, int jobs, Instant since) {}

    public void addTo(ConsoleRouter router) {
        router.page("", this::show);
    }

    private void show(ConsoleRequest request) {
        String period = request.given("days").filter(PERIODS::contains).orElse("30");
        LocalDate first = request.today().minusDays(Long.parseLong(period) - 1);
        MerchantDay today = new MerchantDay(request.today(), request.merchant().zone());
        Figures figures = new Figures(
                dailyReports.between(request.merchant(), first, today.date()),
                paymentCounts.on(
                        request.merchantId(), new MerchantDay(first, today.zone()).ranges(Integer.parseInt(period))));
        String currency = request.given("currency")
                .filter(figures.currencies()::contains)
                .or(() -> figures.currencies().stream().findFirst())
                .orElse("EGP");
        request.render(
                "overview",
                "period",
                period,
                "figures",
                figures,
                "chart",
                figures.chart(Currency.getInstance(currency), first, today.date()),
                "cases",
                cases.newest(List.of(request.merchantId()), true, new Page.Request(null, CASES_SHOWN))
                        .map(each -> CaseRow.of(each, orders))
                        .data(),
                "lastNotices",
                lastNotices.of(request.merchantId()),
                "runs",
                lastRuns(request),
                "queues",
                queues(new ConsoleView(request)));
    }

    /** By provider. */
    /** Each provider's newest day that differs, or else its newest day. */
    private Map<String, ReconciledDay> lastRuns(ConsoleRequest request) {
        return runs
                .days()
                .between(
                        request.merchant(), new DateRange(request.today().minusDays(MAX_RUN_AGE_DAYS), request.today()))
                .stream()
                .collect(Collectors.toMap(
                        ReconciledDay::provider,
                        day -> day,
                        (newer, older) -> newer.status() != DayStatus.DIFFERENT && older.status() == DayStatus.DIFFERENT
                                ? older
                                : newer));
    }

    private List<QueueRow> queues(ConsoleView view) {
        Merchant merchant = view.merchant();
        Map<Lane, String> owners = new LinkedHashMap<>();
        merchant.accounts()
                .forEach((name, account) -> Stream.of(
                                Lane.Kind.CHECKOUTS, Lane.Kind.CALLS, Lane.Kind.SWEEPS, Lane.Kind.REPORTS)
                        .forEach(kind -> owners.put(Lane.of(kind, account.id()), view.provider(name))));
        merchant.endpoints()
                .forEach(endpoint -> owners.put(
                        Lane.deliveries(merchant.id(), endpoint.id()),
                        endpoint.url().getHost()));
        owners.put(Lane.chores(merchant.id()), "");
        return backlogs.unfinished(owners.keySet()).stream()
                .map(depth -> new QueueRow(
                        depth.lane().kind(), requireNonNull(owners.get(depth.lane())), depth.waiting(), depth.oldest()))
                .toList();
    }
}
