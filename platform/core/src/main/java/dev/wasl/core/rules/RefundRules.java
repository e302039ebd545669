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
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A refund's life. It is sent once, and only the gateway's word or a person's ends it. */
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

    static String send(Draft draft, Command.SendRefund send) {
        Refund refund = draft.order().refund(send.refund()).orElseThrow();
        Standing standing = draft.standing(refund.charge());
        boolean mustWait = CaseRules.blocksRefunds(draft.order(), refund.charge())
                || (send.alone() && standing.refunds().stream().anyMatch(Refund::inFlight));
        if (refund.status() == Status.QUEUED && !mustWait) {
            long left = standing.available() + standing.sum(other -> other.status() == Status.QUEUED);
            change(
                    draft,
                    refund.amount().minor() <= left
                            ? refund.sentBy(send.call())
                            : refund.in(Status.FAILED, "the money went back by other means before this was sent"));
        }
        return refund.id();
    }

    /**
     * Only the answer to the first sending can show that nothing happened. Once the outcome was unknown, a later
     * refusal may be of the resending alone.
     */
    static String answered(Draft draft, Command.RefundAnswered answered) {
        Refund refund = draft.order().refund(answered.refund()).orElseThrow();
        Outcome<Refunds.Receipt> outcome = answered.outcome();
        if (outcome instanceof Outcome.Done<Refunds.Receipt> done) {
            take(draft, refund, done.value().gatewayId(), done.value().status(), draft.now());
        } else if (refund.status() == Status.SENT && answered.call().equals(refund.call())) {
            if (outcome instanceof Outcome.Refused<?> refused) {
                change(draft, refund.in(Status.FAILED, refused.reason()));
            } else if (outcome instanceof Outcome.TryLater<?> later) {
                change(draft, refund.in(Status.QUEUED, later.reason()));
            } else if (outcome instanceof Outcome.Unknown<?> unknown) {
                change(draft, refund.in(Status.UNKNOWN, unknown.reason()));
            }
        }
        return refund.id();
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
    private static void take(
            Draft draft, Refund refund, @Nullable String gatewayId, Fact.RefundStatus reported, Instant at) {
        for (Refund twin : draft.order().refundsOf(refund.charge())) {
            if (gatewayId != null
                    && gatewayId.equals(twin.gatewayId())
                    && twin.origin() == Origin.GATEWAY
                    && !twin.id().equals(refund.id())) {
                // The merchant has heard of it already, under the twin's id.
                Refund merged = refund.knownAs(gatewayId).in(twin.status(), twin.problem());
                change(draft, twin.in(Status.SUPERSEDED, null));
                draft.emit(new Event.RefundUpdated(merged));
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
                    case FAILED -> named.in(Status.FAILED, "the gateway could not return the money");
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
        } else if (refund.unsettled() && before.filter(Refund::unsettled).isEmpty()) {
            draft.emit(new Event.RefundStarted(refund));
        } else {
            draft.emit(new Event.RefundUpdated(refund));
        }
    }
}
