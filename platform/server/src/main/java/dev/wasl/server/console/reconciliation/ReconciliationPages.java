package dev.wasl.server.console.reconciliation;

import dev.wasl.core.Core;
import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.reconcile.Run;
import dev.wasl.core.reconcile.Runs;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Fields;
import dev.wasl.core.tally.Tallies;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Visit;
import dev.wasl.server.page.Pages;
import dev.wasl.server.statement.StatementUploads;
import dev.wasl.server.web.DailyReportCsv;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.stream.Stream;

public record ReconciliationPages(Core core, StatementUploads uploads) {
    private static final int DAYS_SHOWN = 14;

    public void addTo(Desk desk) {
        desk.page("/reconciliation", this::days);
        desk.page("/reconciliation/report", this::report);
        desk.page("/reconciliation/report.csv", Role.ACCOUNTANT, this::export);
        desk.upload(
                "/reconciliation/upload", Role.ACCOUNTANT, visit -> visit.render("reconciliation/upload"), this::start);
        desk.page("/reconciliation/{id}", this::run);
    }

    private void days(Visit visit) {
        LocalDate last = visit.date("to").orElseGet(visit::today);
        visit.render(
                "reconciliation/days",
                "days",
                Stream.iterate(last, day -> day.minusDays(1)).limit(DAYS_SHOWN).toList(),
                "runs",
                core.reconciliations().runs().latest(visit.merchantId(), last.minusDays(DAYS_SHOWN - 1), last));
    }

    private void run(Visit visit) {
        Runs runs = core.reconciliations().runs();
        visit.render(
                "reconciliation/run",
                "run",
                runs.get(visit.merchantId(), visit.id()),
                "page",
                runs.differences(visit.merchantId(), visit.id(), visit.page()));
    }

    private void start(Visit visit) {
        String provider = Fields.name("provider", visit.text("provider"));
        LocalDate date = Fields.date("date", visit.text("date"));
        Caller caller = visit.caller("provider", "date");
        UploadedFile file = visit.http().uploadedFile("statement");
        Run run;
        if (file == null || file.filename().isEmpty()) {
            run = core.reconciliations().prepare(visit.merchant(), provider, date, null, caller);
            core.reconciliations().submit(visit.merchantId(), run);
        } else {
            try (InputStream content = file.content()) {
                run = uploads.take(visit.merchant(), provider, date, content, caller);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        visit.record(Activity.Action.RECONCILE, run.id(), provider + " " + date);
        visit.redirect("/reconciliation/" + run.id());
    }

    private void report(Visit visit) {
        LocalDate date = dayOf(visit);
        Tallies.Period day = core.tallies().between(visit.merchant(), date, date);
        visit.render(
                "reconciliation/report",
                "date",
                date,
                "complete",
                day.complete(),
                "rows",
                core.tallies().report(visit.merchant(), day));
    }

    private void export(Visit visit) {
        DailyReport report = DailyReport.of(core.database(), visit.merchant(), dayOf(visit));
        visit.record(Activity.Action.EXPORT, "daily report", report.date().toString());
        DailyReportCsv.send(Pages.protect(visit.http()), report);
    }

    private static LocalDate dayOf(Visit visit) {
        return visit.date("date").orElseGet(() -> visit.today().minusDays(1));
    }
}
