package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads an order and the attempts to pay it. */
final class Orders {
    private static final Duration HOLD_LIFETIME = Duration.ofDays(29);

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
        boolean charged = facts.stream().anyMatch(Fact.Charged.class::isInstance);
        List<Fact.Authorized> holds = new ArrayList<>();
        for (Json hold : payments(order, "authorizations")) {
            Json status = hold.get("status");
            if (status.is("CREATED", "CAPTURED", "PARTIALLY_CAPTURED", "VOIDED", "EXPIRED")) {
                holds.add(hold(hold, order, charged));
            }
            if (!status.is("CREATED", "CAPTURED", "PARTIALLY_CAPTURED")) {
                String id = hold.get("id").text();
                facts.add(status.is("PENDING") ? new Fact.Pending(id) : new Fact.Declined(id));
            }
        }
        boolean held = holds.stream().anyMatch(hold -> hold.status() == Fact.HoldStatus.OPEN);
        if (order.get("status").is("VOIDED")) {
            facts.add(new Fact.Closed());
        } else if (order.get("status").is("COMPLETED")
                && !held
                && facts.stream().allMatch(Fact.Declined.class::isInstance)) {
            facts.replaceAll(fact -> new Fact.FinalDecline(((Fact.Declined) fact).id()));
        }
        facts.addAll(holds);
        facts.addAll(others);
        return Finding.of(references, facts);
    }

    /** An authorization reads {@code CAPTURED} while its capture is only pending. A capture that is not final leaves the rest held. */
    private static Fact.Authorized hold(Json hold, Json order, boolean charged) {
        Json status = hold.get("status");
        boolean voided = status.is("VOIDED", "EXPIRED");
        boolean spent = voided
                || status.is("CAPTURED")
                || payments(order, "captures").stream()
                        .anyMatch(capture -> capture.get("final_capture").is("true"));
        Instant at = hold.get("create_time").instantOrNull();
        Instant expiry = hold.get("expiration_time").instantOrNull();
        return new Fact.Authorized(
                hold.get("id").text(),
                Api.money(hold.get("amount")),
                charged && spent ? Fact.HoldStatus.CAPTURED : voided ? Fact.HoldStatus.RELEASED : Fact.HoldStatus.OPEN,
                at,
                expiry == null && at != null ? at.plus(HOLD_LIFETIME) : expiry);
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
