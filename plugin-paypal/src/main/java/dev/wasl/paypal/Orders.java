package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads an order and the attempts to pay it. */
final class Orders {
    private Orders() {}

    /** The order's references and attempts, and then the other facts. */
    static Finding finding(Json order, List<Fact.Charged> booked, List<Fact> others) {
        List<String> references = new ArrayList<>(waslReference(order).stream().toList());
        references.add(order.get("id").text());
        List<Fact> facts = new ArrayList<>();
        for (Json capture : payments(order, "captures")) {
            references.add(capture.get("id").text());
            facts.add(attempt(capture, booked));
        }
        for (Json hold : payments(order, "authorizations")) {
            if (!hold.get("status").is("CAPTURED", "PARTIALLY_CAPTURED")) {
                String id = hold.get("id").text();
                facts.add(hold.get("status").is("CREATED", "PENDING") ? new Fact.Pending(id) : new Fact.Declined(id));
            }
        }
        if (order.get("status").is("VOIDED")) {
            facts.add(new Fact.Closed());
        } else if (order.get("status").is("COMPLETED") && facts.stream().allMatch(Fact.Declined.class::isInstance)) {
            facts.replaceAll(fact -> new Fact.FinalDecline(((Fact.Declined) fact).id()));
        }
        facts.addAll(others);
        return Finding.of(references, facts);
    }

    /** A complaint makes a completed capture read {@code PENDING} again, so one that is booked stays a charge. */
    static Fact attempt(Json capture, List<Fact.Charged> booked) {
        String id = capture.get("id").text();
        Json status = capture.get("status");
        Instant at = capture.get("create_time").instantOrNull();
        boolean isBooked = booked.stream().anyMatch(charge -> charge.id().equals(id));
        if (status.is("DECLINED", "FAILED")) {
            return new Fact.Declined(id);
        } else if (isBooked || status.is("COMPLETED", "PARTIALLY_REFUNDED", "REFUNDED")) {
            return new Fact.Charged(id, Api.money(capture.get("amount")), at, null, null);
        } else if (status.is("PENDING")) {
            return new Fact.Pending(id);
        }
        throw new Malformed("a capture has the unknown status " + status.text());
    }

    static List<Json> payments(Json order, String kind) {
        return order.get("purchase_units").list().stream()
                .flatMap(unit -> unit.get("payments").get(kind).list().stream())
                .toList();
    }

    /** Of an order or a capture. */
    static Optional<String> waslReference(Json resource) {
        Json unit = resource.get("purchase_units").list().stream().findFirst().orElse(resource);
        return unit.get("custom_id").optionalText().filter(CheckoutKey::isWaslReference);
    }

    /** A payment source may hold a vault token, with which the payer can be charged again. */
    static byte[] withoutTokens(Json body) {
        return body.without("payment_source");
    }
}
