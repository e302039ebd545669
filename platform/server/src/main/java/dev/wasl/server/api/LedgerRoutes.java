package dev.wasl.server.api;

import dev.wasl.core.Core;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.PaymentId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Events, wallets and cases. */
public record LedgerRoutes(Core core) {
    record Decided(
            @Nullable String action,
            @Nullable String note,
            @Nullable Long amount) {}

    public void addTo(Api api) {
        api.get("/events", call -> {
            QueryParameters query = call.query("payment", "type", "limit", "after");
            PaymentId payment = Optional.ofNullable(query.text("payment"))
                    .map(PaymentId::new)
                    .orElse(null);
            return core.feed().list(call.merchantId(), payment, query.text("type"), query.page());
        });
        api.get("/wallets/{wallet}", call -> core.wallets().balances(call.merchantId(), call.path("wallet")));
        api.get(
                "/wallets/{wallet}/entries",
                call -> core.wallets()
                        .entries(
                                call.merchantId(),
                                call.path("wallet"),
                                call.query("limit", "after").page()));
        api.get("/cases", call -> {
            QueryParameters query = call.query("status", "kind", "limit", "after");
            return core.cases().list(call.merchantId(), query.text("status"), query.text("kind"), query.page());
        });
        api.get("/cases/{id}", call -> core.cases().get(call.merchantId(), new CaseId(call.path("id"))));
        api.post("/cases/{id}/resolve", call -> {
            ApiRequest.Posted<Decided> posted = call.posted(Decided.class);
            Decided decided = posted.body();
            call.answer(
                    200,
                    core.cases()
                            .resolve(
                                    call.merchantId(),
                                    new CaseId(call.path("id")),
                                    decided.action(),
                                    decided.note(),
                                    decided.amount(),
                                    posted.caller()));
        });
    }
}
