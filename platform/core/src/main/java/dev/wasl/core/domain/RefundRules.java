package dev.wasl.core.domain;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.Refund.Origin;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a refund starts, and what the gateway's word about one does. Sending it is {@link OperationCommands}' job. */
public final class RefundRules {
    private RefundRules() {}

    /** The merchant's request. Without an amount, it refunds all that remains. */
    public record Request(
            PaymentId payment,
            OperationId id,
            @Nullable Long amount,
            @Nullable String reason) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            decision.answerWith(id.value());
            if (order.refund(id).isPresent()) {
                return;
            }
            Payment.Status status = order.status(order.payment(payment));
            if (status != Payment.Status.PAID) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE,
                        Message.of("not_refundable", "a payment that is {0} cannot be refunded", EnumNames.of(status)));
            }
            ChargeBalance balance = order.balanceOf(order.appliedCharge().orElseThrow());
            start(decision, balance, id, requireNonNullElse(amount, balance.available()), Origin.MERCHANT, reason);
        }
    }

    static void start(Decision decision, ChargeBalance balance, long minor, Origin origin, String reason) {
        start(decision, balance, newId(decision), minor, origin, reason);
    }

    private static void start(
            Decision decision,
            ChargeBalance balance,
            OperationId id,
            long minor,
            Origin origin,
            @Nullable String reason) {
        Charge charge = balance.charge();
        if (CaseRules.blocksRefunds(decision.order(), charge.key())) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    Message.of(
                            "refunds_blocked",
                            "the gateway refunded an unknown part of this charge; resolve that case first"));
        }
        if (minor <= 0 || minor > balance.available()) {
            throw new Rejection(
                    Rejection.Code.REFUND_TOO_LARGE,
                    Message.of(
                            "remains",
                            "{0} remains to be refunded",
                            charge.amount().withMinor(Math.max(0, balance.available()))));
        }
        Money amount = charge.amount().withMinor(minor);
        PaymentSpec spec = decision.order().payment(charge.key().payment()).spec();
        String toppedUp = spec.terms().wallet();
        if (toppedUp != null && charge.state() == Charge.State.APPLIED) {
            decision.requireFunds(toppedUp, amount);
        }
        Status status = !spec.hasGateway() || origin == Origin.OUTSIDE ? Status.SUCCEEDED : Status.QUEUED;
        record(
                decision,
                new Refund(id, charge.key(), amount, origin, reason, OperationState.of(status, decision.now())));
    }

    public static Status statusOf(Fact.RefundStatus reported) {
        return switch (reported) {
            case PENDING -> Status.ACCEPTED;
            case SUCCEEDED -> Status.SUCCEEDED;
            case FAILED -> Status.FAILED;
        };
    }

    static void applyFact(Decision decision, ChargeKey charge, Fact.Refunded fact) {
        List<Refund> known = decision.order().refundsOf(charge);
        Instant at = requireNonNullElse(fact.at(), decision.now());
        Refund refund = known.stream()
                .filter(each -> each.id().value().equals(fact.requestId())
                        && each.state().gatewayId() == null
                        && each.amount().equals(fact.amount()))
                .findFirst()
                .or(() -> known.stream()
                        .filter(each -> fact.id().equals(each.state().gatewayId()))
                        .findFirst())
                .orElseGet(() -> new Refund(
                        newId(decision),
                        charge,
                        fact.amount(),
                        Origin.GATEWAY,
                        null,
                        OperationState.of(Status.ACCEPTED, at)));
        applyReport(decision, refund, fact.id(), statusOf(fact.status()), at);
    }

    /** If a notice told of the refund before Wasl knew that it was its own, the two records are merged first. */
    static void applyReport(Decision decision, Refund refund, @Nullable String gatewayId, Status reported, Instant at) {
        Refund merged = decision.order().refundsOf(refund.charge()).stream()
                .filter(other -> other.origin() == Origin.GATEWAY
                        && gatewayId != null
                        && gatewayId.equals(other.state().gatewayId())
                        && !other.id().equals(refund.id()))
                .findFirst()
                .map(duplicate -> merge(decision, refund, duplicate))
                .orElse(refund);
        Refund next = merged.with(merged.state().reported(reported, gatewayId, at, decision.now()));
        if (next.succeeded() && !merged.succeeded() && merged.origin() == Origin.GATEWAY) {
            RefundTotals.makeRoomFor(decision, merged);
        }
        record(decision, next);
    }

    /** The merchant has been told of it already, under the duplicate's id. */
    private static Refund merge(Decision decision, Refund refund, Refund duplicate) {
        OperationState named = refund.state().knownAs(duplicate.state().gatewayId());
        Refund merged = refund.with(
                refund.succeeded() && duplicate.unsettled()
                        ? named
                        : named.in(duplicate.status(), duplicate.state().problem()));
        duplicate.update(decision, duplicate.state().in(Status.SUPERSEDED, null));
        recordUnannounced(decision, merged);
        return merged;
    }

    /** Records a new or changed refund, and tells the merchant when it ends. */
    static void record(Decision decision, Refund refund) {
        Optional<Refund> before = decision.order().refund(refund.id());
        if (before.equals(Optional.of(refund))) {
            return;
        }
        boolean moved = before.map(Refund::status).orElse(null) != refund.status();
        if (moved && refund.succeeded()) {
            decision.emit(new Event.RefundSucceeded(refund));
            if (decision.order()
                    .appliedCharge()
                    .filter(applied -> applied.key().equals(refund.charge()))
                    .isPresent()) {
                decision.emit(new Event.PaymentRefunded(refund.payment(), refund.id()));
            }
        } else if (moved && refund.status() == Status.FAILED) {
            decision.emit(new Event.RefundFailed(refund));
        } else {
            recordUnannounced(decision, refund);
        }
    }

    /** {@code RefundStarted} queues the job that follows a refund, so one that becomes unsettled again starts again. */
    private static void recordUnannounced(Decision decision, Refund refund) {
        boolean hasJob =
                decision.order().refund(refund.id()).filter(Refund::unsettled).isPresent();
        decision.emit(
                refund.unsettled() && !hasJob ? new Event.RefundStarted(refund) : new Event.RefundUpdated(refund));
    }

    static OperationId newId(Decision decision) {
        return new OperationId(decision.context().newId("re"));
    }
}
