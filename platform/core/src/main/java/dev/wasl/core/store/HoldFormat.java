package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.payment;
import static dev.wasl.core.store.StoredForms.time;

import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.HoldOperation;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Release;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.util.Map;

/** The part of {@link EventFormat} for holds and their operations. */
final class HoldFormat {
    private HoldFormat() {}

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
                EventFormat.write(operation.state()));
    }

    static HoldOperation operation(Json in) {
        OperationId id = new OperationId(in.get("id").text());
        String hold = in.get("hold").text();
        Money amount = money(in.get("amount"));
        OperationState state = EventFormat.state(in.get("state"));
        return switch (in.get("kind").text()) {
            case "capture" -> new Capture(id, payment(in), hold, amount, state);
            case "release" -> new Release(id, payment(in), hold, amount, state);
            default -> throw new Malformed("its kind is unknown");
        };
    }
}
