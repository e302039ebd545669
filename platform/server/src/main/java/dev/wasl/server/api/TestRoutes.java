package dev.wasl.server.api;

import dev.wasl.core.Core;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.server.web.Replies;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Plays the payer at a simulated gateway. The answer is the payment once Wasl has heard of the move. */
public record TestRoutes(Core core, Simulations simulations, CheckoutWaits waits) {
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

    public void addTo(Api api) {
        for (Move move : Move.values()) {
            api.post("/test/payments/{id}/" + EnumNames.of(move), call -> play(call, move));
        }
    }

    private void play(ApiRequest call, Move move) {
        String merchant = call.merchantId();
        String id = call.path("id");
        PaymentSpec spec = core.orderReader()
                .ofPayment(merchant, new PaymentId(id))
                .order()
                .payment(new PaymentId(id))
                .spec();
        SimulatedGateway gateway =
                simulations.of(spec.account()).orElseThrow(() -> Rejection.notFound("simulated payment"));
        CompletableFuture<PaymentView> played = waits.until(merchant, id, TIMEOUT)
                .thenCompose(ready -> {
                    play(
                            gateway.till(),
                            core.orderReader()
                                    .ofPayment(merchant, new PaymentId(id))
                                    .order(),
                            id,
                            move);
                    return gateway.noticeSender().whenPosted();
                })
                .thenCompose(posted -> waits.until(merchant, id, TIMEOUT, move::showsIn));
        call.replies().eventually(call.http(), played, payment -> Replies.json(call.http(), 200, payment));
    }

    private void play(Till till, Order order, String payment, Move move) {
        Sale sale = till.find(
                        order.payment(new PaymentId(payment)).latestCheckout().reference())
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
            core.payments().expire(order, new PaymentId(payment));
        }
    }
}
