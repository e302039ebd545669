package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.reconciliation.Runs;
import dev.wasl.core.support.Fields;
import dev.wasl.server.statement.StatementUploads;
import dev.wasl.server.web.DailyReportCsv;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import java.io.InputStream;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Reconciliations and the daily report. A run is answered when it is queued, so no request waits for a gateway. */
public record ReconciliationRoutes(Core core, StatementUploads uploads) {
    record Wanted(@Nullable String provider, @Nullable String date) {}

    private enum Format {
        JSON,
        CSV
    }

    public void addTo(Api api) {
        Runs runs = core.reconciliations().runs();
        api.post("/reconciliations", this::askTheGateway);
        api.post("/statements", this::upload);
        api.get("/reconciliations", call -> {
            QueryParameters query = call.query("provider", "date", "limit", "after");
            return runs.list(call.merchantId(), query.text("provider"), query.date("date"), query.page());
        });
        api.get("/reconciliations/{id}", call -> runs.get(call.merchantId(), call.path("id")));
        api.get(
                "/reconciliations/{id}/differences",
                call -> runs.differences(
                        call.merchantId(),
                        call.path("id"),
                        call.query("limit", "after").page()));
        api.download("/reports/daily", this::dailyReport);
    }

    private void askTheGateway(ApiRequest call) {
        ApiRequest.Posted<Wanted> posted = call.posted(Wanted.class);
        Run run = core.reconciliations()
                .prepare(
                        call.merchant(),
                        Fields.name("provider", posted.body().provider()),
                        Fields.date("date", posted.body().date()),
                        null,
                        posted.caller());
        core.reconciliations().submit(call.merchantId(), run);
        Replies.json(call.http(), 202, run);
    }

    private void upload(ApiRequest call) {
        QueryParameters query = call.query("provider", "date");
        String provider = Fields.name("provider", query.text("provider"));
        LocalDate date = Fields.required("date", query.date("date"));
        if (call.http().req().getContentLengthLong() > StatementUploads.MAX_BYTES) {
            throw StatementUploads.tooLarge();
        }
        if (call.http().isMultipart()) {
            throw new Problem(400, "malformed", "send the file itself as the body, not a form");
        }
        InputStream body = call.http().bodyInputStream();
        Replies.json(call.http(), 202, uploads.take(call.merchant(), provider, date, body, call.caller("")));
    }

    private void dailyReport(ApiRequest call) {
        QueryParameters query = call.query("date", "format");
        boolean acceptsCsv =
                requireNonNullElse(call.http().header("Accept"), "").startsWith("text/csv");
        Format format = requireNonNullElse(query.choice("format", Format.class), acceptsCsv ? Format.CSV : Format.JSON);
        DailyReport report = core.dailyReports().of(call.merchant(), Fields.required("date", query.date("date")));
        if (format == Format.CSV) {
            DailyReportCsv.send(call.http(), report);
        } else {
            Replies.json(call.http(), 200, report);
        }
    }
}
