package dev.wasl.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Refund.Origin;
import dev.wasl.core.order.Refund.Status;
import dev.wasl.core.order.Standing;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Names;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A refund's life. Once it has been sent, only the gateway's word or a person's ends it. */
final class RefundRules {
    private RefundRules() {}

    static String request(Draft draft, Command.RequestRefund request) {
        Order order = draft.order();
        if (order.refund(request.refund()).isPresent()) {
            return request.refund();
        }
        Payment.Status status = order.status(order.payment(request.payment()));
        if (status != Payment.Status.PAID) {
            throw new Refusal(
                    Refusal.Code.INVALID_STATE, "a payment that is " + Names.of(status) + " cannot be refunded");
        }
        Standing standing = order.standing(order.appliedCharge().orElseThrow());
        long amount = requireNonNullElse(request.amount(), standing.available());
        start(draft, standing, request.refund(), amount, Origin.MERCHANT, request.reason());
        return request.refund();
    }

    static void startOwn(Draft draft, Standing standing, long amount, String reason) {
        start(draft, standing, draft.circumstances().newId("re"), amount, Origin.WASL, reason);
    }

    static void startOutside(Draft draft, Standing standing, long amount, String reason) {
        start(draft, standing, draft.circumstances().newId("re"), amount, Origin.OUTSIDE, reason);
    }

    private static void start(
            Draft draft, Standing standing, String id, long minor, Origin origin, @Nullable String reason) {
        Charge charge = standing.charge();
        if (CaseRules.blocksRefunds(draft.order(), charge.key())) {
            throw new Refusal(
                    Refusal.Code.INVALID_STATE,
                    "the gateway refunded an unknown part of this charge; resolve that case first");
        }
        if (minor <= 0 || minor > standing.available()) {
            throw new Refusal(
                    Refusal.Code.REFUND_TOO_LARGE,
                    charge.amount().withMinor(Math.max(0, standing.available())) + " remains to be refunded");
        }
        Money amount = charge.amount().withMinor(minor);
        Intent intent = draft.order().payment(charge.key().payment()).intent();
        String toppedUp = intent.terms().wallet();
        if (toppedUp != null && charge.state() == Charge.State.APPLIED) {
            draft.requireFunds(toppedUp, amount);
        }
        boolean immediate = intent.payingWallet() != null || origin == Origin.OUTSIDE;
        change(
                draft,
                Refund.of(
                        id,
                        charge.key(),
                        amount,
                        origin,
                        immediate ? Status.SUCCEEDED : Status.QUEUED,
                        reason,
                        draft.now()));
    }

    static void observe(Draft draft, ChargeKey charge, Fact.Refunded fact) {
        List<Refund> known = draft.order().refundsOf(charge);
        Instant at = requireNonNullElse(fact.at(), draft.now());
        Refund refund = known.stream()
                .filter(each -> each.id().equals(fact.requestId())
                        && each.gatewayId() == null
                        && each.amount().equals(fact.amount()))
                .findFirst()
                .or(() -> known.stream()
                        .filter(each -> fact.id().equals(each.gatewayId()))
                        .findFirst())
                .orElseGet(() -> Refund.of(
                        draft.circumstances().newId("re"),
                        charge,
                        fact.amount(),
                        Origin.GATEWAY,
                        Status.ACCEPTED,
                        null,
                        at));
        take(draft, refund, fact.id(), fact.status(), at);
    }

    /** The gateway's word replaces a person's guess that a refund failed, and otherwise only moves it forward. */
    static void take(Draft draft, Refund refund, @Nullable String gatewayId, Fact.RefundStatus reported, Instant at) {
        for (Refund twin : draft.order().refundsOf(refund.charge())) {
            if (gatewayId != null
                    && gatewayId.equals(twin.gatewayId())
                    && twin.origin() == Origin.GATEWAY
                    && !twin.id().equals(refund.id())) {
                // The merchant has heard of it already, under the twin's id.
                Refund merged = refund.succeeded() && twin.unsettled()
                        ? refund.knownAs(gatewayId)
                        : refund.knownAs(gatewayId).in(twin.status(), twin.problem());
                change(draft, twin.in(Status.SUPERSEDED, null));
                recordUnannounced(draft, merged);
                take(draft, merged, gatewayId, reported, at);
                return;
            }
        }
        Fact.RefundStatus status = Collections.max(List.of(reported, gatewaysWordOn(refund)));
        Refund named = refund.gatewayId() == null ? refund.knownAs(gatewayId) : refund;
        if (status == Fact.RefundStatus.SUCCEEDED && !refund.succeeded() && refund.origin() == Origin.GATEWAY) {
            RefundTotals.makeRoomFor(draft, refund);
        }
        change(
                draft,
                switch (status) {
                    case PENDING -> named.in(Status.ACCEPTED, null);
                    case SUCCEEDED -> named.succeeded() ? named : named.doneAt(at);
                    case FAILED -> named.failedAt(draft.now(), "the gateway could not return the money");
                });
    }

    private static Fact.RefundStatus gatewaysWordOn(Refund refund) {
        if (refund.status() == Status.FAILED && refund.gatewayId() != null) {
            return Fact.RefundStatus.FAILED;
        }
        return refund.succeeded() ? Fact.RefundStatus.SUCCEEDED : Fact.RefundStatus.PENDING;
    }

    /** Records a new or changed refund, and tells the merchant when it ends. */
    static void change(Draft draft, Refund refund) {
        Optional<Refund> before = draft.order().refund(refund.id());
        if (before.equals(Optional.of(refund))) {
            return;
        }
        boolean moved = before.map(Refund::status).orElse(null) != refund.status();
        if (moved && refund.succeeded()) {
            draft.emit(new Event.RefundSucceeded(refund));
            if (draft.order()
                    .appliedCharge()
                    .filter(applied -> applied.key().equals(refund.charge()))
                    .isPresent()) {
                draft.emit(new Event.PaymentRefunded(refund.charge().payment(), refund.id()));
            }
        } else if (moved && refund.status() == Status.FAILED) {
            draft.emit(new Event.RefundFailed(refund));
        } else {
            recordUnannounced(draft, refund);
        }
    }

    /** A refund that becomes unsettled starts, even for a second time, since that event brings the job to follow it. */
    private static void recordUnannounced(Draft draft, Refund refund) {
        boolean followed =
                draft.order().refund(refund.id()).filter(Refund::unsettled).isPresent();
        draft.emit(refund.unsettled() && !followed ? new Event.RefundStarted(refund) : new Event.RefundUpdated(refund));
    }
}
