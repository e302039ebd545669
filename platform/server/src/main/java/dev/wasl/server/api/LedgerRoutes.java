package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.READ;
import static dev.wasl.server.api.Route.Option.ACROSS_MERCHANTS;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.deliveries.EventFeed;
import dev.wasl.core.deliveries.EventView;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.api.Route.Response;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Events and cases. */
@Route.Tag("Cases")
public record LedgerRoutes(EventFeed events, Cases cases) {
    record EventFilter(
            @Nullable PaymentId payment, @Nullable String type) {}

    record CaseFilter(
            @Schema(allowableValues = {"open", "resolved"}) @Nullable
            String status,

            @Schema(implementation = Case.Kind.class) @Nullable
            String kind) {}

    record NewResolution(
            @Schema(implementation = Case.Action.class, description = "One of the case's `actions`.")
            String action,

            @Schema(maxLength = 2000) @Nullable String note,

            @Schema(description = "For `record_refund`.") @Amount @Nullable
            Long amount) {}

    @Route(
            value = "GET /events",
            options = ACROSS_MERCHANTS,
            access = READ,
            tag = "Events",
            summary = "List events; a reader that follows `after` misses none")
    StreamedPage<EventView> listEvents(ApiRequest request, @Query EventFilter filter, Page.Request page) {
        if (!request.isAcrossMerchants()) {
            return events.list(request.merchantId(), filter.payment(), filter.type(), page);
        }
        if (filter.payment() != null) {
            throw Authenticator.merchantRequired();
        }
        return events.ofPartner(request.partner().id(), filter.type(), page);
    }

    @Route(value = "GET /cases", options = ACROSS_MERCHANTS, access = READ, summary = "List cases")
    Page<CaseView> listCases(ApiRequest request, @Query CaseFilter filter, Page.Request page) {
        return request.isAcrossMerchants()
                ? cases.ofPartner(request.partner().id(), filter.status(), filter.kind(), page)
                : cases.list(request.merchantId(), filter.status(), filter.kind(), page);
    }

    @Route(value = "GET /cases/{id}", access = READ, summary = "Get a case")
    CaseView getCase(ApiRequest request) {
        return cases.get(request.merchantId(), request.caseId());
    }

    @Route(value = "POST /cases/{id}/resolve", access = ADMIN, summary = "Resolve a case by one of its actions")
    Response<CaseView> resolveCase(ApiRequest request, NewResolution body) {
        return request.onCommit(cases.resolve(
                request.merchantId(), request.caseId(), body.action(), body.note(), body.amount(), request.caller()));
    }
}
