package dev.wasl.core.view;

import dev.wasl.core.history.Details;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.Dispute;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record PaymentView(
        String id,
        String provider,
        String order,
        Payment.Status status,
        Payment.@Nullable Failure failureReason,
        @Nullable String failureDetail,
        Payment.@Nullable CancelReason cancelReason,
        long amount,
        Currency currency,
        long amountPaid,
        long amountRefunded,
        boolean livemode,
        Checkouts.Customer customer,
        @Nullable String description,
        @Nullable String returnUrl,
        @Nullable String wallet,
        @Nullable String method,
        @Nullable String locale,
        Map<String, Object> metadata,
        @Nullable String gatewayReference,
        URI checkoutUrl,
        @Nullable Map<String, Object> action,
        List<ChargeView> charges,
        List<RefundView> refunds,
        List<DisputeView> disputes,
        Instant createdAt,
        Instant expiresAt,
        long expiresIn) {

    public record ChargeView(
            String transactionId,
            long amount,
            Currency currency,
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

    public static PaymentView of(Order order, String id, Details details, PublicUrls urls) {
        Payment payment = order.payment(id);
        Intent intent = payment.intent();
        Payment.Status status = order.status(payment);
        Optional<Charge> applied = order.appliedChargeOf(id);
        List<Charge> charges = order.chargesOf(id);
        return new PaymentView(
                id,
                intent.provider(),
                intent.order(),
                status,
                status == Payment.Status.FAILED ? order.failure(payment).orElseThrow() : null,
                status == Payment.Status.FAILED ? payment.refusal() : null,
                status == Payment.Status.CANCELLED ? payment.cancelReason() : null,
                intent.terms().amount().minor(),
                intent.terms().amount().currency(),
                applied.map(charge -> charge.amount().minor()).orElse(0L),
                applied.map(charge -> order.standing(charge).refunded()).orElse(0L),
                intent.live(),
                details.customer(),
                details.description(),
                details.returnUrl(),
                intent.payingWallet() == null ? intent.terms().wallet() : intent.payingWallet(),
                intent.method(),
                intent.locale(),
                details.metadata(),
                intent.gatewayReference(),
                urls.payerPage(intent),
                actionOf(payment.action()),
                charges.stream().map(ChargeView::of).toList(),
                charges.stream()
                        .flatMap(charge -> order.standing(charge).refunds().stream())
                        .map(refund -> RefundView.of(order, refund.id()))
                        .toList(),
                charges.stream()
                        .flatMap(charge -> order.standing(charge).disputes().stream())
                        .map(DisputeView::of)
                        .toList(),
                intent.createdAt(),
                intent.expiresAt(),
                Duration.between(intent.createdAt(), intent.expiresAt()).toSeconds());
    }

    private static @Nullable Map<String, Object> actionOf(Checkouts.@Nullable Action action) {
        if (action instanceof Checkouts.Action.Redirect redirect) {
            return Json.object("type", "redirect", "url", redirect.url().toString());
        }
        return action instanceof Checkouts.Action.Code code
                ? Json.object("type", "reference", "code", code.code())
                : null;
    }
}
