package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an open case offers now. The case itself keeps its amount and its actions as they were when it opened.
 *
 * @param amount for a case that can refund, what that would send
 */
public record CaseOffer(@Nullable Money amount, List<Case.Action> actions) {
    /** The order is that of the case's payment. */
    public static CaseOffer of(Order order, CaseId id, @Nullable Money opened, List<Case.Action> actions) {
        if (!actions.contains(Case.Action.REFUND)) {
            return new CaseOffer(opened, actions);
        }
        Case open = order.supportCase(id);
        Charge charge = chargeOf(order, open);
        return new CaseOffer(
                charge.amount().withMinor(Math.max(0, owed(order, open))),
                actions.stream()
                        .filter(action -> action != Case.Action.ACCEPT
                                || whyNotAccepted(order, charge).isEmpty())
                        .toList());
    }

    static Charge chargeOf(Order order, Case open) {
        return order.charge(failedRefund(order, open)
                        .map(Refund::charge)
                        .orElseGet(() -> new ChargeKey(requireNonNull(open.payment()), requireNonNull(open.subject()))))
                .orElseThrow();
    }

    static long owed(Order order, Case open) {
        return Math.min(
                order.balanceOf(chargeOf(order, open)).available(),
                failedRefund(order, open).map(refund -> refund.amount().minor()).orElse(Long.MAX_VALUE));
    }

    static Optional<Message> whyNotAccepted(Order order, Charge charge) {
        Payment payment = order.payment(charge.key().payment());
        if (payment.cancelled()) {
            return Optional.of(Message.of("accept_cancelled", "the payment was cancelled, so it can only be refunded"));
        }
        if (order.appliedCharge().isPresent()) {
            return Optional.of(Message.of("accept_paid", "the order is paid, so this can only be refunded"));
        }
        return charge.amount().currency().equals(payment.spec().terms().amount().currency())
                ? Optional.empty()
                : Optional.of(Message.of("accept_currency", "money in another currency can only be refunded"));
    }

    private static Optional<Refund> failedRefund(Order order, Case open) {
        return order.refund(new OperationId(requireNonNull(open.subject())));
    }
}
