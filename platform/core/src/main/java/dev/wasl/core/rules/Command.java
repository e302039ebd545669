package dev.wasl.core.rules;

import dev.wasl.core.cases.Case;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Intent;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input to an order. Each may be decided twice, after a commit whose reply was lost, and has one effect. */
public sealed interface Command {
    /** The reference is the merchant's for a tracked checkout, Wasl's for its own, and null for a wallet's payment. */
    record Create(Intent intent, @Nullable String reference, Checkouts.Customer customer) implements Command {}

    record Cancel(String payment) implements Command {}

    record Erase(String payment) implements Command {}

    /** What the gateway has said about a payment. */
    record Observe(String payment, List<Fact> facts) implements Command {}

    /** Commits a fresh reference before the checkout is sent again. */
    record RenewCheckout(String payment, String reference) implements Command {}

    record CheckoutOpened(String payment, String reference, Checkouts.Checkout checkout) implements Command {}

    record CheckoutRefused(String payment, String reason) implements Command {}

    /** Without an amount, all that remains. */
    record RequestRefund(
            String payment,
            String refund,
            @Nullable Long amount,
            @Nullable String reason) implements Command {}

    /**
     * Commits the intent to send. The caller may send only if the refund then awaits its call.
     *
     * @param resendWindow for how long the gateway deduplicates; zero if it does not
     */
    record SendRefund(String refund, String call, Duration resendWindow) implements Command {}

    /** The attempt that was allowed to send it has lost its job without answering. It may be dead, or only slow. */
    record SenderLost(String refund) implements Command {}

    /** Gives up on a refund that is still queued. */
    record WithdrawRefund(String refund, String reason) implements Command {}

    /** The call is that of the attempt that was answered. */
    record RefundAnswered(String refund, String call, Outcome<Refunds.Receipt> outcome) implements Command {}

    /** The refund is from before a restore, so it may have been sent whatever its status says. */
    record DoubtRefund(String refund) implements Command {}

    /** The refund is new and its charge is from before a restore, so the gateway was asked what it has refunded. */
    record VetRefund(String refund, boolean gatewayAnswered) implements Command {}

    /** Hands a refund that inquiry could not settle to a person, if its time has come. */
    record EscalateRefund(String refund) implements Command {}

    /** Hands refunds and disputes whose charge never came to a person. */
    record EscalateOrphans(String payment) implements Command {}

    /** Hands an attempt that has been under way for too long to a person. */
    record EscalateAttempt(String payment) implements Command {}

    /** The gateway has for some time not said how the payment stands. */
    record InquiryFailed(String payment, String reason) implements Command {}

    /** The gateway has said how the payment stands. */
    record InquiryAnswered(String payment) implements Command {}

    /** The gateway was asked about a surplus charge, and about the charge that paid the order. */
    record SurplusChecked(ChargeKey charge, boolean confirmed) implements Command {}

    record RecordDispute(String payment, String reference, long amount, Fact.DisputeStatus status) implements Command {}

    /** The amount is for {@code record_refund}. */
    record Resolve(
            String caseId,
            Case.Resolution resolution,
            @Nullable Long amount) implements Command {}
}
