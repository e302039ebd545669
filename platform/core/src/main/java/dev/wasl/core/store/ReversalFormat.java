package dev.wasl.core.store;

import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.Reversal;
import dev.wasl.spi.Json;
import java.util.Map;

/** The stored form of a reversal. */
final class ReversalFormat {
    private ReversalFormat() {}

    static Map<String, Object> write(Reversal reversal) {
        return Json.object(
                "id",
                reversal.id(),
                "payment",
                reversal.payment(),
                "original",
                reversal.original(),
                "amount",
                StoredForms.write(reversal.amount()),
                "state",
                EventFormat.write(reversal.state()),
                "approved_late",
                reversal.approvedLate());
    }

    static Reversal read(Json in) {
        return new Reversal(
                new OperationId(in.get("id").text()),
                new PaymentId(in.get("payment").text()),
                new OperationId(in.get("original").text()),
                StoredForms.money(in.get("amount")),
                EventFormat.state(in.get("state")),
                in.get("approved_late").flag());
    }
}
