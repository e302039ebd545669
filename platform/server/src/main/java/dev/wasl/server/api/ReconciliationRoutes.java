package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.READ;

import dev.wasl.core.domain.CaseId;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.Difference;
import dev.wasl.core.reconciliation.ReconciledDays;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.reconciliation.RunFees;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.server.web.StatementUploads;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run is answered when it is queued, so no request waits for a gateway. */
@Route.Tag("Reconciliation")
public record ReconciliationRoutes(Reconciliations reconciliations, StatementUploads uploads) {
    @Schema(description = "It needs `date`, or both `from` and `to`.")
    record NewReconciliation(
            String provider,
            @Schema(format = "date") @Nullable String date,
            @Schema(format = "date") @Nullable String from,
            @Schema(format = "date") @Nullable String to) {}

    record StatementDays(
            String provider,
            @Nullable LocalDate date,
            @Nullable LocalDate from,
            @Nullable LocalDate to) {}

    record RunFilter(
            @Nullable String provider,
            @Nullable LocalDate date,
            @Nullable String caseId) {}

    record DayFilter(LocalDate from, LocalDate to, @Nullable String provider) {}

    record ReconciledDayList(List<ReconciledDays.ReconciledDay> data) {}

    @Route(
            value = "POST /reconciliations",
            access = ADMIN,
            summary = "Compare a day or a range of days with the gateway",
            status = 202)
    Run startReconciliation(ApiRequest request, NewReconciliation body) {
        String provider = Fields.name("provider", body.provider());
        DateRange range = DateRange.of(
                Fields.optionalDate("date", body.date()),
                Fields.optionalDate("from", body.from()),
                Fields.optionalDate("to", body.to()));
        Run run = reconciliations.prepare(request.merchant(), provider, range, null, request.caller());
        reconciliations.submit(request.merchantId(), run);
        return run;
    }

    @Route(
            value = "POST /statements",
            access = ADMIN,
            summary = "Compare a CSV or XLSX statement of at most 128 MiB; without dates, every day in it",
            status = 202)
    Run uploadStatement(ApiRequest request, @Query StatementDays days, InputStream file) {
        StatementUploads.requireFile(request.http());
        DateRange range = DateRange.of(days.date(), days.from(), days.to());
        List<StatementFormat> formats = uploads.formats().of(request.merchant(), days.provider());
        return uploads.receive(
                request.merchantId(),
                file,
                upload ->
                        uploads.compare(request.merchant(), days.provider(), range, upload, formats, request.caller()));
    }

    @Route(value = "GET /reconciliations", access = READ, summary = "List reconciliations")
    Page<Run> listReconciliations(ApiRequest request, @Query RunFilter filter, Page.Request page) {
        return reconciliations
                .runs()
                .list(
                        request.merchantId(),
                        filter.provider(),
                        filter.date(),
                        filter.caseId() == null ? null : new CaseId(filter.caseId()),
                        page);
    }

    @Route(value = "GET /reconciliations/{id}", access = READ, summary = "Get a reconciliation")
    Run getReconciliation(ApiRequest request) {
        return reconciliations.runs().get(request.merchantId(), request.path("id"));
    }

    @Route(value = "GET /reconciliations/{id}/differences", access = READ, summary = "List an ended run's differences")
    Page<Difference> listDifferences(ApiRequest request, Page.Request page) {
        return reconciliations.runs().differences(request.merchantId(), request.path("id"), page);
    }

    @Route(
            value = "GET /reconciliations/{id}/fees",
            access = READ,
            summary = "List the fees that a run booked or changed")
    Page<RunFees.BookedFee> listBookedFees(ApiRequest request, Page.Request page) {
        return reconciliations.runs().fees().list(request.merchantId(), request.path("id"), page);
    }

    @Route(value = "GET /reconciled-days", access = READ, summary = "See how each day stands after all its runs")
    ReconciledDayList listReconciledDays(ApiRequest request, @Query DayFilter filter) {
        return new ReconciledDayList(
                reconciliations
                        .runs()
                        .days()
                        .between(request.merchant(), new DateRange(filter.from(), filter.to()))
                        .stream()
                        .filter(day ->
                                filter.provider() == null || day.provider().equals(filter.provider()))
                        .toList());
    }
}
