package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.chargeKey;
import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.payment;
import static dev.wasl.core.store.StoredForms.time;

import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.Dispute;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.spi.Json;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;

/** The stored forms of charges, holds, disputes and fees, for {@link EventFormat}. */
final class ChargeFormat {
    private ChargeFormat() {}

    static Map<String, Object> write(Charge charge) {
        return Json.object(
                "key",
                StoredForms.write(charge.key()),
                "amount",
                StoredForms.write(charge.amount()),
                "state",
                charge.state(),
                "at",
                charge.at(),
                "method",
                charge.method(),
                "last_four",
                charge.lastFour());
    }

    static Charge charge(Json in) {
        return new Charge(
                chargeKey(in.get("key")),
                money(in.get("amount")),
                constant(in.get("state"), Charge.State.class),
                time(in.get("at")),
                in.get("method").textOrNull(),
                in.get("last_four").textOrNull());
    }

    static Map<String, Object> write(Hold hold) {
        return Json.object(
                "payment",
                hold.payment(),
                "id",
                hold.id(),
                "amount",
                StoredForms.write(hold.amount()),
                "status",
                hold.status(),
                "role",
                hold.role(),
                "at",
                hold.at(),
                "capture_before",
                hold.captureBefore(),
                "warned",
                hold.warned());
    }

    static Hold hold(Json in) {
        return new Hold(
                payment(in),
                in.get("id").text(),
                money(in.get("amount")),
                constant(in.get("status"), Fact.HoldStatus.class),
                constant(in.get("role"), Hold.Role.class),
                time(in.get("at")),
                time(in.get("capture_before")),
                in.get("warned").flag());
    }

    static Map<String, Object> write(Dispute dispute) {
        return Json.object(
                "id",
                dispute.id(),
                "charge",
                StoredForms.write(dispute.charge()),
                "amount",
                StoredForms.write(dispute.amount()),
                "status",
                dispute.status(),
                "at",
                dispute.at());
    }

    static Dispute dispute(Json in) {
        return new Dispute(
                in.get("id").text(),
                chargeKey(in.get("charge")),
                money(in.get("amount")),
                constant(in.get("status"), Fact.DisputeStatus.class),
                time(in.get("at")));
    }

    /** An array, at half the size of an object, since a statement has a million. */
    static List<Object> write(FeeChange fee) {
        List<Object> stored = new ArrayList<>(List.of(
                fee.payment() == null ? "" : fee.payment(),
                fee.transaction(),
                fee.id(),
                fee.amount(),
                fee.currency(),
                fee.at().toEpochMilli()));
        if (fee.purpose() != FeeChange.Purpose.FEE) {
            stored.add(fee.purpose());
        }
        return stored;
    }

    static FeeChange fee(Json in) {
        List<Json> at = in.list();
        return new FeeChange(
                at.size() > 6 ? StoredForms.constant(at.get(6), FeeChange.Purpose.class) : FeeChange.Purpose.FEE,
                at.get(0)
                        .optionalText()
                        .filter(id -> !id.isEmpty())
                        .map(PaymentId::new)
                        .orElse(null),
                at.get(1).text(),
                at.get(2).text(),
                at.get(3).integer(),
                Currency.getInstance(at.get(4).text()),
                Instant.ofEpochMilli(at.get(5).integer()));
    }
}
