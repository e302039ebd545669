package dev.wasl.core.order;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The stored name of each kind of event, and whether merchants hear of it. */
public record EventType(String name, Class<? extends Event> shape, boolean published) {
    private static final List<EventType> ALL = List.of(
            new EventType("payment.created", Event.PaymentCreated.class, true),
            new EventType("payment.paid", Event.PaymentPaid.class, true),
            new EventType("payment.failed", Event.PaymentFailed.class, true),
            new EventType("payment.expired", Event.PaymentExpired.class, true),
            new EventType("payment.cancelled", Event.PaymentCancelled.class, true),
            new EventType("payment.mismatch", Event.PaymentMismatched.class, true),
            new EventType("payment.surplus", Event.SurplusReceived.class, true),
            new EventType("payment.refunded", Event.PaymentRefunded.class, true),
            new EventType("refund.succeeded", Event.RefundSucceeded.class, true),
            new EventType("refund.failed", Event.RefundFailed.class, true),
            new EventType("dispute.opened", Event.DisputeOpened.class, true),
            new EventType("dispute.closed", Event.DisputeClosed.class, true),
            new EventType("case.opened", Event.CaseOpened.class, true),
            new EventType("case.resolved", Event.CaseResolved.class, true),
            new EventType("checkout.renewed", Event.CheckoutRenewed.class, false),
            new EventType("checkout.opened", Event.CheckoutOpened.class, false),
            new EventType("checkout.refused", Event.CheckoutRefused.class, false),
            new EventType("attempt.seen", Event.AttemptSeen.class, false),
            new EventType("details.erased", Event.DetailsErased.class, false),
            new EventType("charge.updated", Event.ChargeUpdated.class, false),
            new EventType("charge.refund_total", Event.RefundTotalReported.class, false),
            new EventType("charge.partly_refunded", Event.PartialRefundReported.class, false),
            new EventType("fees.booked", Event.FeesBooked.class, false),
            new EventType("refund.started", Event.RefundStarted.class, false),
            new EventType("refund.updated", Event.RefundUpdated.class, false),
            new EventType("dispute.updated", Event.DisputeUpdated.class, false));
    private static final Map<String, EventType> BY_NAME =
            ALL.stream().collect(Collectors.toMap(EventType::name, type -> type));
    private static final Map<Class<?>, EventType> BY_SHAPE =
            ALL.stream().collect(Collectors.toMap(EventType::shape, type -> type));

    public static final List<String> PUBLISHED =
            ALL.stream().filter(EventType::published).map(EventType::name).toList();

    public static EventType of(Event event) {
        return requireNonNull(BY_SHAPE.get(event.getClass()));
    }

    public static EventType named(String name) {
        return requireNonNull(BY_NAME.get(name), () -> "no event is called " + name);
    }
}
