package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.reconciliation.Difference;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.web.DailyReportCsv;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import dev.wasl.server.web.StatementUploads;
import io.javalin.http.Context;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.InputStream;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Reconciliations and the daily report. A run is answered when it is queued, so no request waits for a gateway. */
public record ReconciliationRoutes(
        Reconciliations reconciliations, StatementUploads uploads, DailyReports dailyReports) {
    record NewReconciliation(
            String provider, @Schema(format = "date") String date) {}

    record StatementDay(String provider, LocalDate date) {}

    record RunFilter(@Nullable String provider, @Nullable LocalDate date) {}

    record ReportQuery(LocalDate date, @Nullable Format format) {}

    enum Format {
        JSON,
        CSV
    }

    @Route(
            value = "POST /reconciliations",
            access = Access.ADMIN,
            tag = "Reconciliation",
            summary = "Compare a day with the gateway",
            status = 202)
    Run startReconciliation(ApiRequest request, NewReconciliation body) {
        String provider = Fields.name("provider", body.provider());
        LocalDate date = Fields.date("date", body.date());
        Run run = reconciliations.prepare(request.merchant(), provider, date, null, request.caller());
        reconciliations.submit(request.merchantId(), run);
        return run;
    }

    @Route(
            value = "POST /statements",
            access = Access.ADMIN,
            tag = "Reconciliation",
            summary = "Compare a day with a CSV or XLSX statement of at most 128 MiB",
            status = 202)
    Run uploadStatement(ApiRequest request, @Query StatementDay day, InputStream file) {
        if (request.http().req().getContentLengthLong() > StatementUploads.MAX_BYTES) {
            throw StatementUploads.tooLarge();
        }
        if (request.http().isMultipart()) {
            throw new Problem(400, "malformed", "send the file itself as the body, not a form");
        }
        return uploads.take(request.merchant(), day.provider(), day.date(), file, request.caller());
    }

    @Route(
            value = "GET /reconciliations",
            access = Access.READ,
            tag = "Reconciliation",
            summary = "List reconciliations")
    Page<Run> listReconciliations(ApiRequest request, @Query RunFilter filter, Page.Request page) {
        return reconciliations.runs().list(request.merchantId(), filter.provider(), filter.date(), page);
    }

    @Route(
            value = "GET /reconciliations/{id}",
            access = Access.READ,
            tag = "Reconciliation",
            summary = "Get a reconciliation")
    Run getReconciliation(ApiRequest request) {
        return reconciliations.runs().get(request.merchantId(), request.path("id"));
    }

    @Route(
            value = "GET /reconciliations/{id}/differences",
            access = Access.READ,
            tag = "Reconciliation",
            summary = "List an ended run's differences")
    Page<Difference> listDifferences(ApiRequest request, Page.Request page) {
        return reconciliations.runs().differences(request.merchantId(), request.path("id"), page);
    }

    @Route(
            value = "GET /reports/daily",
            access = Access.READ,
            tag = "Reconciliation",
            summary = "Sum a day's money",
            options = Route.Option.CSV)
    Response<DailyReport> getDailyReport(ApiRequest request, @Query ReportQuery query) {
        Context http = request.http();
        boolean acceptsCsv = requireNonNullElse(http.header("Accept"), "").startsWith("text/csv");
        DailyReport report = dailyReports.of(request.merchant(), query.date());
        return query.format() == Format.CSV || (query.format() == null && acceptsCsv)
                ? status -> DailyReportCsv.send(http, report)
                : status -> Replies.json(http, status, report);
    }
}
