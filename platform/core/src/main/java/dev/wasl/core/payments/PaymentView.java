package dev.wasl.core.payments;

import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.Dispute;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.support.Amount;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record PaymentView(
        String id,
        String provider,
        String order,

        @Schema(description = "`failed` is not final: money that comes later still pays the order.")
        Payment.Status status,

        Payment.@Nullable Failure failureReason,

        @Schema(description = "Why the checkout was refused, or why its last try failed.") @Nullable
        String failureDetail,

        Payment.@Nullable CancelReason cancelReason,
        @Amount long amount,
        Currency currency,
        @Schema(allowableValues = {"automatic", "manual"}) String capture,

        @Schema(description = "What was held, also once the hold has ended; 0 without a hold.")
        long amountAuthorized,

        @Schema(description = "When the hold lapses.") @Nullable
        Instant captureBefore,

        @Schema(description = "The applied charge.") long amountPaid,

        @Schema(description = "The applied charge's succeeded refunds.")
        long amountRefunded,

        @Schema(description = "When the applied charge was made.") @Nullable
        Instant paidAt,

        boolean livemode,
        Checkouts.Customer customer,
        @Nullable String description,
        @Nullable String returnUrl,
        @Nullable String wallet,
        @Nullable String method,

        @Schema(allowableValues = {"ar", "en", "fa"}) @Nullable
        String locale,

        Map<String, Object> metadata,
        @Nullable String gatewayReference,

        @Schema(description = "The payer's page. It is usable at once.")
        URI checkoutUrl,

        @Nullable Action action,
        List<HoldView> holds,
        List<ChargeView> charges,
        List<RefundView> refunds,
        List<DisputeView> disputes,
        Instant createdAt,
        Instant expiresAt,

        @Schema(description = "Seconds from `created_at` to `expires_at`.")
        long expiresIn,

        boolean save,

        @Schema(description = "The saved card that it charges, or the one that it saved.") @Nullable
        String paymentMethod,

        @Schema(description = "After a saved card's charge failed: whether to make another.")
        Fact.@Nullable Advice retryAdvice,

        @Schema(description = "The gateway's code for a saved card's decline.") @Nullable
        String declineCode) {

    /** What the payer must do next. */
    public sealed interface Action {}

    public record RedirectAction(
            @Schema(allowableValues = "redirect") String type, URI url) implements Action {}

    public record ReferenceAction(
            @Schema(allowableValues = "reference") String type, String code) implements Action {}

    public record ChargeView(
            String transactionId,
            long amount,
            Currency currency,

            @Schema(allowableValues = {"applied", "held", "surplus"})
            String state,

            @Nullable String method,
            @Nullable String lastFour,
            Instant chargedAt) {
        static ChargeView of(Charge charge) {
            String state = switch (charge.state()) {
                case APPLIED -> "applied";
                case MISMATCHED -> "held";
                case UNCONFIRMED_SURPLUS, SURPLUS, RETURNED -> "surplus";
            };
            return new ChargeView(
                    charge.key().id(),
                    charge.amount().minor(),
                    charge.amount().currency(),
                    state,
                    charge.method(),
                    charge.lastFour(),
                    charge.at());
        }
    }

    public record DisputeView(
            String reference, String transactionId, long amount, Currency currency, Fact.DisputeStatus status) {
        static DisputeView of(Dispute dispute) {
            return new DisputeView(
                    dispute.id(),
                    dispute.charge().id(),
                    dispute.amount().minor(),
                    dispute.amount().currency(),
                    dispute.status());
        }
    }

    public static PaymentView of(Order order, PaymentId id, PersonalDetails details, PublicUrls urls) {
        Payment payment = order.payment(id);
        PaymentSpec spec = payment.spec();
        Payment.Status status = order.status(payment);
        Optional<Charge> applied = order.appliedChargeOf(id);
        List<Charge> charges = order.chargesOf(id);
        Optional<CardCharge> cardCharge = order.cardChargeOf(id);
        Optional<CardCharge> failed = cardCharge.filter(any -> status == Payment.Status.FAILED);
        List<Hold> holds = order.holds().of(id);
        Optional<Hold> hold = holds.stream()
                .filter(each -> each.amount().equals(spec.terms().amount()))
                .min(Comparator.comparing(Hold::role));
        return new PaymentView(
                id.value(),
                spec.provider(),
                spec.order().value(),
                status,
                status == Payment.Status.FAILED ? order.failure(payment).orElseThrow() : null,
                status == Payment.Status.FAILED ? payment.refusal() : null,
                status == Payment.Status.CANCELLED ? payment.cancelReason() : null,
                spec.terms().amount().minor(),
                spec.terms().amount().currency(),
                captureOf(spec.terms()),
                hold.map(each -> each.amount().minor()).orElse(0L),
                hold.map(Hold::captureBefore).orElse(null),
                applied.map(charge -> charge.amount().minor()).orElse(0L),
                applied.map(charge -> order.balanceOf(charge).refunded()).orElse(0L),
                applied.map(Charge::at).orElse(null),
                spec.live(),
                details.customer(),
                details.description(),
                details.returnUrl(),
                spec.payingWallet() == null ? spec.terms().wallet() : spec.payingWallet(),
                spec.method(),
                spec.locale(),
                details.metadata(),
                spec.gatewayReference(),
                urls.payerPage(spec),
                actionOf(payment, urls),
                holds.stream().map(each -> HoldView.of(order, each)).toList(),
                charges.stream().map(ChargeView::of).toList(),
                charges.stream()
                        .flatMap(charge -> order.balanceOf(charge).refunds().stream())
                        .map(refund -> RefundView.of(order, refund.id()))
                        .toList(),
                charges.stream()
                        .flatMap(charge -> order.balanceOf(charge).disputes().stream())
                        .map(DisputeView::of)
                        .toList(),
                spec.createdAt(),
                order.expiryOf(payment),
                Math.max(
                        0,
                        Duration.between(spec.createdAt(), order.expiryOf(payment))
                                .toSeconds()),
                spec.terms().save(),
                cardCharge
                        .map(CardCharge::method)
                        .or(() -> order.savedCardOf(id))
                        .orElse(null),
                failed.map(CardCharge::advice).orElse(null),
                failed.map(CardCharge::code).orElse(null));
    }

    static String captureOf(Terms terms) {
        return terms.hold() ? "manual" : "automatic";
    }

    private static @Nullable Action actionOf(Payment payment, PublicUrls urls) {
        Checkouts.Action action = payment.action();
        // The payer must read that the card will be kept, so the way to the gateway is through Wasl's page.
        if (action != null && payment.spec().terms().save()) {
            return new RedirectAction("redirect", urls.payerPage(payment.spec()));
        }
        if (action instanceof Checkouts.Action.Redirect redirect) {
            return new RedirectAction("redirect", redirect.url());
        }
        if (action instanceof Checkouts.Action.Code code) {
            return new ReferenceAction("reference", code.code());
        }
        return action == null ? null : new RedirectAction("redirect", urls.payerCheckout(payment.spec()));
    }
}
