package dev.wasl.server.console;

import dev.wasl.core.domain.CaseId;
import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Runs;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.export.Spreadsheet;
import dev.wasl.server.export.Spreadsheets;
import dev.wasl.server.page.Pages;
import java.time.LocalDate;
import java.util.stream.Stream;

public record ReconciliationPages(Reconciliations reconciliations, DailyReports dailyReports) {
    private static final int DAYS_SHOWN = 31;

    public void addTo(ConsoleRouter router) {
        router.page("/reconciliation", this::days);
        router.page("/reconciliation/report", this::report);
        router.page("/reconciliation/report.csv", Role.ACCOUNTANT, this::export);
        router.page("/reconciliation/runs", this::runs);
        router.page("/reconciliation/{id}/fees", this::fees);
        router.page("/reconciliation/{id}", this::run);
    }

    private void days(ConsoleRequest request) {
        LocalDate last = request.date("to").orElseGet(request::today);
        request.render(
                "reconciliation/days",
                "days",
                Stream.iterate(last, day -> day.minusDays(1)).limit(DAYS_SHOWN).toList(),
                "states",
                reconciliations
                        .runs()
                        .days()
                        .between(request.merchant(), new DateRange(last.minusDays(DAYS_SHOWN - 1), last)));
    }

    private void run(ConsoleRequest request) {
        Runs runs = reconciliations.runs();
        request.render(
                "reconciliation/run",
                "run",
                runs.get(request.merchantId(), request.id()),
                "page",
                runs.differences(request.merchantId(), request.id(), request.page()),
                "cases",
                runs.cases(request.merchantId(), request.id()));
    }

    private void runs(ConsoleRequest request) {
        request.render(
                "reconciliation/runs",
                "page",
                reconciliations
                        .runs()
                        .list(
                                request.merchantId(),
                                request.given("provider").orElse(null),
                                request.date("date").orElse(null),
                                request.given("case").map(CaseId::new).orElse(null),
                                request.page()));
    }

    private void fees(ConsoleRequest request) {
        Runs runs = reconciliations.runs();
        request.render(
                "reconciliation/fees",
                "run",
                runs.get(request.merchantId(), request.id()),
                "page",
                runs.fees().list(request.merchantId(), request.id(), request.page()));
    }

    private void report(ConsoleRequest request) {
        LocalDate date = dayOf(request);
        request.render(
                "reconciliation/report",
                "date",
                date,
                "rows",
                dailyReports.of(request.merchant(), date).data());
    }

    private void export(ConsoleRequest request) {
        DailyReport report = dailyReports.of(request.merchant(), dayOf(request));
        request.record(Activity.Action.EXPORT, "daily report", report.date().toString());
        Spreadsheets.daily(report.date(), Stream.of(report))
                .send(Pages.protect(request.http()), Spreadsheet.Format.CSV);
    }

    private static LocalDate dayOf(ConsoleRequest request) {
        return request.date("date").orElseGet(() -> request.today().minusDays(1));
    }
}
