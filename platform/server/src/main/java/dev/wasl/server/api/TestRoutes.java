package dev.wasl.server.api;

import static dev.wasl.server.api.Access.PAY;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Plays the payer at a simulated gateway. The answer is the payment once Wasl has heard of the move. */
@Route.Tag("Testing")
public record TestRoutes(Payments payments, OrderReader orders, Simulations simulations, CheckoutWaits waits) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    record TestCharge(
            @Amount @Nullable Long amount,

            @Schema(description = "Pays after the checkout has closed. One that is still open expires first.") @Nullable
            Boolean late) {}

    /** What the payer does at the gateway. It returns false if the sale's state does not allow it. */
    private interface Move {
        boolean play(Till till, Sale sale);
    }

    @Route(value = "POST /test/payments/{id}/pay", access = PAY, summary = "Pay a simulated payment")
    Response<PaymentView> payTestPayment(ApiRequest request, TestCharge charge) {
        Optional<Long> amount = Optional.ofNullable(charge.amount()).map(Fields::amount);
        boolean late = Boolean.TRUE.equals(charge.late());
        return attempt(
                request,
                (payment, sale) -> !payment.charges().isEmpty()
                        || (sale.charge().isEmpty() && !payment.holds().isEmpty()),
                (till, sale) -> {
                    long asked = sale.amount().minor();
                    long paid = amount.orElse(asked);
                    if (sale.status() == Sale.Status.PAID || sale.hold().isPresent()) {
                        return paid == asked;
                    }
                    if (late) {
                        expire(request, till, sale);
                    } else if (sale.status() != Sale.Status.OPEN) {
                        return false;
                    }
                    return (late || paid != asked
                                    ? till.forceCharge(sale.number(), paid)
                                    : till.attempt(sale.number(), Transaction.Status.SUCCEEDED))
                            .isPresent();
                });
    }

    @Route(value = "POST /test/payments/{id}/decline", access = PAY, summary = "Decline a simulated payment")
    Response<PaymentView> declineTestPayment(ApiRequest request) {
        return attempt(
                request,
                outcomeOf(request),
                (till, sale) ->
                        till.attempt(sale.number(), Transaction.Status.FAILED).isPresent());
    }

    @Route(value = "POST /test/payments/{id}/expire", access = PAY, summary = "Expire a simulated payment")
    Response<PaymentView> expireTestPayment(ApiRequest request) {
        return play(request, gatewayOf(request), outcomeOf(request), (till, sale) -> expire(request, till, sale));
    }

    @Route(
            value = "POST /test/payments/{id}/capture",
            summary = "Capture a simulated hold at the gateway's dashboard",
            access = PAY)
    Response<PaymentView> captureTestPayment(ApiRequest request, PaymentRoutes.NewCapture capture) {
        Optional<Long> amount = Optional.ofNullable(capture.amount()).map(Fields::amount);
        return play(
                request,
                gatewayOf(request),
                (payment, sale) -> !payment.charges().isEmpty(),
                (till, sale) -> till.capture(
                                sale.number(), amount.orElse(sale.amount().minor()), null)
                        .isPresent());
    }

    @Route(
            value = "POST /test/payments/{id}/void",
            summary = "Void a simulated hold at the gateway's dashboard",
            access = PAY)
    Response<PaymentView> voidTestPayment(ApiRequest request) {
        return play(
                request,
                gatewayOf(request),
                (payment, sale) -> payment.status() != Payment.Status.AUTHORIZED,
                (till, sale) -> till.release(sale.number()).isPresent());
    }

    /** A decline that ends the checkout has been heard only once it has closed the payment's too. */
    private BiPredicate<PaymentView, Sale> outcomeOf(ApiRequest request) {
        return (payment, sale) -> payment.status() != Payment.Status.PENDING
                && (sale.finalDecline().isEmpty()
                        || !payment.holds().isEmpty()
                        || orderOf(request).payment(request.paymentId()).closure() != null);
    }

    /** A hold lapses, as it would at its deadline. */
    private boolean expire(ApiRequest request, Till till, Sale sale) {
        if (sale.hold().isPresent()) {
            payments.lapse(orderOf(request), request.paymentId());
            till.release(sale.number());
            return true;
        }
        boolean expired = sale.status() == Sale.Status.EXPIRED
                || till.close(sale.number(), Sale.Status.EXPIRED).isPresent();
        if (expired) {
            payments.expire(orderOf(request), request.paymentId());
        }
        return expired;
    }

    /** A notice may be only a hint, so the answer waits until {@code heard} holds of the payment. */
    private Response<PaymentView> play(
            ApiRequest request, SimulatedGateway gateway, BiPredicate<PaymentView, Sale> heard, Move move) {
        String merchant = request.merchantId();
        PaymentId id = request.paymentId();
        return request.eventually(waits.until(merchant, id, TIMEOUT, any -> !needsCheckout(request))
                .thenApply(ready -> {
                    Order order = orderOf(request);
                    Sale before = saleOf(gateway.till(), order.payment(id));
                    if (!move.play(gateway.till(), before)) {
                        throw new Rejection(
                                Rejection.Code.INVALID_STATE,
                                "the simulated checkout is " + EnumNames.of(before.status()));
                    }
                    Sale after = saleOf(gateway.till(), order.payment(id));
                    // No notice will come, so Wasl asks, as it does when a payer returns.
                    if (gateway.isSilentAbout(after)) {
                        payments.inquire(order, id);
                    }
                    return after;
                })
                .thenCompose(sale -> gateway.noticeSender()
                        .whenPosted()
                        .thenCompose(
                                posted -> waits.until(merchant, id, TIMEOUT, payment -> heard.test(payment, sale)))));
    }

    /** After a final decline, the payer tries again on a new checkout. */
    private Response<PaymentView> attempt(ApiRequest request, BiPredicate<PaymentView, Sale> heard, Move move) {
        SimulatedGateway gateway = gatewayOf(request);
        payments.retry(orderOf(request), request.paymentId());
        return play(request, gateway, heard, move);
    }

    private SimulatedGateway gatewayOf(ApiRequest request) {
        return simulations
                .of(orderOf(request).payment(request.paymentId()).spec().account())
                .orElseThrow(() -> Rejection.notFound("simulated payment"));
    }

    private boolean needsCheckout(ApiRequest request) {
        Order order = orderOf(request);
        return order.needsCheckout(order.payment(request.paymentId()));
    }

    private Order orderOf(ApiRequest request) {
        return orders.ofPayment(request.merchantId(), request.paymentId()).order();
    }

    private static Sale saleOf(Till till, Payment payment) {
        return till.find(payment.latestCheckout().reference())
                .orElseThrow(
                        () -> new Rejection(
                                Rejection.Code.INVALID_STATE,
                                "this host's simulator has no checkout for the payment; it keeps only those it has made since it started"));
    }
}
