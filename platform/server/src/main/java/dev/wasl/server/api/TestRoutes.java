package dev.wasl.server.api;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Plays the payer at a simulated gateway. The answer is the payment once Wasl has heard of the move. */
public record TestRoutes(Payments payments, OrderReader orders, Simulations simulations, CheckoutWaits waits) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private enum Move {
        PAY,
        DECLINE,
        EXPIRE;

        /** A notice may be only a hint, and then the payment changes after an inquiry. */
        boolean showsIn(PaymentView payment) {
            return this == PAY ? !payment.charges().isEmpty() : payment.status() != Payment.Status.PENDING;
        }
    }

    @Route(value = "POST /test/payments/{id}/pay", tag = "Testing", summary = "Pay a simulated payment")
    Response<PaymentView> payTestPayment(ApiRequest request) {
        return play(request, Move.PAY);
    }

    @Route(value = "POST /test/payments/{id}/decline", tag = "Testing", summary = "Decline a simulated payment")
    Response<PaymentView> declineTestPayment(ApiRequest request) {
        return play(request, Move.DECLINE);
    }

    @Route(value = "POST /test/payments/{id}/expire", tag = "Testing", summary = "Expire a simulated payment")
    Response<PaymentView> expireTestPayment(ApiRequest request) {
        return play(request, Move.EXPIRE);
    }

    private Response<PaymentView> play(ApiRequest request, Move move) {
        String merchant = request.merchantId();
        PaymentId id = request.paymentId();
        PaymentSpec spec = orders.ofPayment(merchant, id).order().payment(id).spec();
        SimulatedGateway gateway =
                simulations.of(spec.account()).orElseThrow(() -> Rejection.notFound("simulated payment"));
        CompletableFuture<PaymentView> played = waits.until(merchant, id, TIMEOUT)
                .thenCompose(ready -> {
                    play(gateway.till(), orders.ofPayment(merchant, id).order(), id, move);
                    return gateway.noticeSender().whenPosted();
                })
                .thenCompose(posted -> waits.until(merchant, id, TIMEOUT, move::showsIn));
        return request.eventually(played);
    }

    private void play(Till till, Order order, PaymentId payment, Move move) {
        Sale sale = till.find(order.payment(payment).latestCheckout().reference())
                .orElseThrow(
                        () -> new Rejection(
                                Rejection.Code.INVALID_STATE,
                                "this host's simulator has no checkout for the payment; it keeps only those it has made since it started"));
        Optional<?> moved = switch (move) {
            case PAY -> till.attempt(sale.number(), Transaction.Status.SUCCEEDED);
            case DECLINE -> till.attempt(sale.number(), Transaction.Status.FAILED);
            case EXPIRE -> till.close(sale.number(), Sale.Status.EXPIRED);
        };
        boolean repeat =
                sale.status() == (move == Move.PAY ? Sale.Status.PAID : Sale.Status.EXPIRED) && move != Move.DECLINE;
        if (moved.isEmpty() && !repeat) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE, "the simulated checkout is " + EnumNames.of(sale.status()));
        }
        if (move == Move.EXPIRE) {
            payments.expire(order, payment);
        }
    }
}
