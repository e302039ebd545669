package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.chargeKey;
import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.optional;
import static dev.wasl.core.store.StoredForms.payment;
import static dev.wasl.core.store.StoredForms.time;

import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Confirmation;
import dev.wasl.core.domain.HoldOperation;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.Release;
import dev.wasl.core.domain.Reversal;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.util.Map;

/** The stored forms of money operations, for {@link EventFormat}. */
final class OperationFormat {
    /** Version 1 has no flag for a withheld refund, and marks it by this text. */
    private static final String WITHHELD = "it was not sent, since it may repeat a refund that was lost in a restore";

    private OperationFormat() {}

    static Map<String, Object> write(Refund refund) {
        Map<String, Object> fields = Json.object(
                "id",
                refund.id(),
                "charge",
                StoredForms.write(refund.charge()),
                "amount",
                StoredForms.write(refund.amount()),
                "origin",
                refund.origin(),
                "reason",
                refund.reason());
        fields.putAll(write(refund.state()));
        return fields;
    }

    static Refund refund(Json in) {
        return new Refund(
                new OperationId(in.get("id").text()),
                chargeKey(in.get("charge")),
                money(in.get("amount")),
                constant(in.get("origin"), Refund.Origin.class),
                in.get("reason").textOrNull(),
                state(in));
    }

    static Map<String, Object> write(Confirmation confirmation) {
        return Json.object(
                "id",
                confirmation.id(),
                "payment",
                confirmation.payment(),
                "approval",
                confirmation.approval(),
                "amount",
                StoredForms.write(confirmation.amount()),
                "state",
                write(confirmation.state()));
    }

    static Confirmation confirmation(Json in) {
        return new Confirmation(
                new OperationId(in.get("id").text()),
                payment(in),
                in.get("approval").text(),
                money(in.get("amount")),
                state(in.get("state")));
    }

    static Map<String, Object> write(CardCharge charge) {
        return Json.object(
                "id",
                charge.id(),
                "payment",
                charge.payment(),
                "method",
                charge.method(),
                "amount",
                StoredForms.write(charge.amount()),
                "state",
                write(charge.state()),
                "advice",
                charge.advice(),
                "code",
                charge.code());
    }

    static CardCharge cardCharge(Json in) {
        return new CardCharge(
                new OperationId(in.get("id").text()),
                payment(in),
                in.get("method").text(),
                money(in.get("amount")),
                state(in.get("state")),
                optional(in.get("advice"), advice -> constant(advice, Fact.Advice.class)),
                in.get("code").textOrNull());
    }

    static Map<String, Object> write(HoldOperation operation) {
        return Json.object(
                "kind",
                operation instanceof Capture ? "capture" : "release",
                "id",
                operation.id(),
                "payment",
                operation.payment(),
                "hold",
                operation.hold(),
                "amount",
                StoredForms.write(operation.amount()),
                "state",
                write(operation.state()));
    }

    static HoldOperation holdOperation(Json in) {
        OperationId id = new OperationId(in.get("id").text());
        String hold = in.get("hold").text();
        Money amount = money(in.get("amount"));
        OperationState state = state(in.get("state"));
        return switch (in.get("kind").text()) {
            case "capture" -> new Capture(id, payment(in), hold, amount, state);
            case "release" -> new Release(id, payment(in), hold, amount, state);
            default -> throw new Malformed("its kind is unknown");
        };
    }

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
                write(reversal.state()),
                "approved_late",
                reversal.approvedLate());
    }

    static Reversal reversal(Json in) {
        return new Reversal(
                new OperationId(in.get("id").text()),
                payment(in),
                new OperationId(in.get("original").text()),
                money(in.get("amount")),
                state(in.get("state")),
                in.get("approved_late").flag());
    }

    private static Map<String, Object> write(OperationState state) {
        OperationState.Permit permit = state.permit();
        return Json.object(
                "status",
                state.status(),
                "gateway_id",
                state.gatewayId(),
                "requested_at",
                state.requestedAt(),
                "at",
                state.at(),
                "permit",
                permit == null
                        ? null
                        : Json.object(
                                "call", permit.attempt(), "until", permit.until(), "repeatable", permit.repeatable()),
                "problem",
                state.withheld() ? WITHHELD : state.problem(),
                "trace",
                state.trace());
    }

    private static OperationState state(Json in) {
        return new OperationState(
                constant(in.get("status"), OperationState.Status.class),
                in.get("gateway_id").textOrNull(),
                time(in.get("requested_at")),
                time(in.get("at")),
                optional(
                        in.get("permit"),
                        permit -> new OperationState.Permit(
                                permit.get("call").text(),
                                time(permit.get("until")),
                                permit.get("repeatable").flag())),
                in.get("problem").textOrNull(),
                in.get("problem").is(WITHHELD),
                in.get("trace").textOrNull());
    }
}
