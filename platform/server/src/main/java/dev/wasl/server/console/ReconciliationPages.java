package dev.wasl.server.console;

import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.reconciliation.Runs;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.DailyReportCsv;
import dev.wasl.server.web.StatementUploads;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.stream.Stream;

public record ReconciliationPages(
        Reconciliations reconciliations, DailyReports dailyReports, StatementUploads uploads) {
    private static final int DAYS_SHOWN = 14;

    public void addTo(ConsoleRouter router) {
        router.page("/reconciliation", this::days);
        router.page("/reconciliation/report", this::report);
        router.page("/reconciliation/report.csv", Role.ACCOUNTANT, this::export);
        router.upload(
                "/reconciliation/upload",
                Role.ACCOUNTANT,
                request -> request.render("reconciliation/upload"),
                this::start);
        router.page("/reconciliation/{id}", this::run);
    }

    private void days(ConsoleRequest request) {
        LocalDate last = request.date("to").orElseGet(request::today);
        request.render(
                "reconciliation/days",
                "days",
                Stream.iterate(last, day -> day.minusDays(1)).limit(DAYS_SHOWN).toList(),
                "runs",
                reconciliations.runs().latest(request.merchantId(), last.minusDays(DAYS_SHOWN - 1), last));
    }

    private void run(ConsoleRequest request) {
        Runs runs = reconciliations.runs();
        request.render(
                "reconciliation/run",
                "run",
                runs.get(request.merchantId(), request.id()),
                "page",
                runs.differences(request.merchantId(), request.id(), request.page()));
    }

    private void start(ConsoleRequest request) {
        String provider = Fields.name("provider", request.text("provider"));
        LocalDate date = Fields.date("date", request.text("date"));
        Caller caller = request.caller("provider", "date");
        UploadedFile file = request.http().uploadedFile("statement");
        Run run;
        if (file == null || file.filename().isEmpty()) {
            run = reconciliations.prepare(request.merchant(), provider, date, null, caller);
            reconciliations.submit(request.merchantId(), run);
        } else {
            try (InputStream content = file.content()) {
                run = uploads.take(request.merchant(), provider, date, content, caller);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        request.record(Activity.Action.RECONCILE, run.id(), provider + " " + date);
        request.redirect("/reconciliation/" + run.id());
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
        DailyReportCsv.send(Pages.protect(request.http()), report);
    }

    private static LocalDate dayOf(ConsoleRequest request) {
        return request.date("date").orElseGet(() -> request.today().minusDays(1));
    }
}
