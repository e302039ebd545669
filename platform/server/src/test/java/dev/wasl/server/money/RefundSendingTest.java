package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.store.Writer;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** When a refund may leave, and when it must not. */
class RefundSendingTest extends RigTest {
    private static final Http.Response DOWN = Http.Response.json(503, Map.of());

    @Test
    void aSenderThatStallsAfterCommittingItsIntentSendsNothingLate() {
        String payment = shop.paid("paymob");
        long before = refundRequests("paymob");
        AtomicBoolean stalled = new AtomicBoolean();
        rig.core().onCommit(commit -> {
            if (commit.events().stream().anyMatch(RefundSendingTest::isIntentToSend) && !stalled.getAndSet(true)) {
                rig.clock().advance(Duration.ofSeconds(10));
            }
        });

        shop.refund(payment, 1_000L).expect(202);
        rig.settle();
        assertThat(refundRequests("paymob")).isEqualTo(before);
        assertThat(statuses(payment)).containsExactly("pending");

        rig.pass(Duration.ofSeconds(1));
        assertThat(refundRequests("paymob")).isEqualTo(before + 1);
        assertThat(statuses(payment)).containsExactly("succeeded");
    }

    @Test
    void aPluginThatIsSlowToLogInSendsNothingPastTheDeadline() {
        String payment = shop.create("paypal", "currency", "USD");
        shop.pay(payment);
        shop.hearAll();
        AtomicBoolean permitted = new AtomicBoolean();
        rig.core().onCommit(commit -> {
            if (commit.events().stream().anyMatch(RefundSendingTest::isIntentToSend)) {
                permitted.set(true);
            }
        });
        AtomicBoolean loggedIn = new AtomicBoolean();
        shop.gateway("paypal").intercept((request, real) -> {
            boolean login = request.url().getPath().endsWith("/token");
            // A job that comes due as the token expires must not log in before the refund has its deadline.
            if (login && !permitted.get()) {
                return DOWN;
            }
            if (login && !loggedIn.getAndSet(true)) {
                rig.clock().advance(Duration.ofHours(1));
            }
            return real.send(request);
        });
        rig.pass(Duration.ofDays(1));

        shop.refund(payment, 1_000L).expect(202);
        rig.settle();

        assertThat(loggedIn).isTrue();
        assertThat(refundRequests("paypal")).isZero();
    }

    @Test
    void aWorkerSendsNothingUnderAPermitThatAnotherWasGrantedMeanwhile() {
        String payment = shop.paid("fawry");
        long before = refundRequests("fawry");
        shop.gateway("fawry").intercept((inquiry, real) -> {
            Order order = rig.core()
                    .orderReader()
                    .ofPayment(shop.id(), new PaymentId(payment))
                    .order();
            order.refunds()
                    .forEach(refund -> rig.core()
                            .writer()
                            .commit(order, new OperationCommands.GrantPermit(refund.id(), "another", Duration.ZERO)));
            return real.send(inquiry);
        });

        shop.refund(payment, 1_000L).expect(202);
        rig.settle();

        assertThat(refundRequests("fawry")).isEqualTo(before);
    }

    @Test
    void aRefundWhoseSenderVanishedGoesToAPersonOnlyAfterItsDeadline() {
        String payment = shop.paid("fawry");
        shop.gateway("fawry").interceptFromRefund((request, gateway) -> Http.Response.json(429, Map.of()));
        String refund = shop.refund(payment, 1_000L).expectId(202);
        rig.settle();
        shop.gateway("fawry").behave();
        try (Writer otherHost = new Writer(rig.core().database(), rig.core().environment(), lane -> 0)) {
            otherHost.commit(
                    shop.storedOrder(payment).order(),
                    new OperationCommands.GrantPermit(new OperationId(refund), "vanished", Duration.ZERO));
        }

        rig.pass(Duration.ofSeconds(44));
        assertThat(statuses(payment)).containsExactly("unknown");
        assertThat(shop.openCases(payment)).isEmpty();

        rig.pass(Duration.ofSeconds(30));
        shop.resolve(payment, "unknown_outcome", "failed").expect(200);
        assertThat(shop.sale(payment).refunded().minor()).isZero();
    }

    @Test
    void aRefundThatWaitsBehindAnotherAsksTheGatewayNothing() {
        String payment = shop.paid("fawry");
        FakeGateway<?> gateway = shop.gateway("fawry");
        gateway.intercept((request, real) -> FakeGateway.isRefund(request) ? DOWN : real.send(request));
        shop.refund(payment, 1_000L).expect(202);
        rig.settle();
        int before = gateway.requests().size();

        shop.refund(payment, 2_000L).expect(202);
        rig.settle();

        assertThat(statuses(payment)).containsExactly("unknown", "pending");
        assertThat(gateway.requests()).hasSize(before);
    }

    @Test
    void aDashboardRefundIsNotMistakenForOursWhenTheGatewayCouldNotBeAskedFirst() {
        String payment = shop.paid("kashier");
        FakeGateway<?> gateway = shop.gateway("kashier");
        gateway.till().refund(shop.sale(payment).number(), 2_500, null);
        gateway.takeNotices();
        gateway.intercept((request, real) -> DOWN);

        shop.refund(payment, 2_500L).expect(202);
        rig.settle();
        gateway.behave();
        rig.pass(Duration.ofSeconds(1));

        assertThat(statuses(payment)).containsExactly("succeeded", "succeeded");
        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(5_000);
    }

    @Test
    void aRefundThatCanNeverBeAskedAboutIsReportedAndThenFailsUnsent() {
        String payment = shop.paid("paymob");
        shop.gateway("paymob").intercept((request, real) -> FakeGateway.isRefund(request) ? real.send(request) : DOWN);

        shop.refund(payment, 1_000L).expect(202);
        rig.settle();
        rig.pass(Duration.ofMinutes(10));
        shop.resolve(payment, "inquiry_failed", "dismiss").expect(200);
        rig.clock().advance(Duration.ofDays(1));
        rig.settle();

        assertThat(statuses(payment)).containsExactly("failed");
        assertThat(shop.openCases(payment))
                .map(supportCase -> supportCase.get("kind").asText())
                .contains("refund_failed");
        assertThat(shop.sale(payment).refunded().minor()).isZero();
    }

    @Test
    void aResendWaitsForAsLongAsTheGatewayAsks() {
        String payment = shop.paid("stripe");
        FakeGateway<?> gateway = shop.gateway("stripe");
        gateway.intercept((request, real) -> DOWN);
        shop.refund(payment, 1_000L).expect(202);
        rig.settle();
        gateway.intercept((request, real) -> FakeGateway.isRefund(request)
                ? new Http.Response(429, Map.of("Retry-After", "100"), new byte[0])
                : real.send(request));
        rig.pass(Duration.ofSeconds(1));
        gateway.behave();

        rig.pass(Duration.ofSeconds(99));
        assertThat(statuses(payment)).containsExactly("unknown");
        rig.pass(Duration.ofSeconds(1));
        assertThat(statuses(payment)).containsExactly("succeeded");
    }

    private static boolean isIntentToSend(StoredEvent recorded) {
        return recorded.event() instanceof Event.OfRefund changed
                && changed.refund().status() == OperationState.Status.SENT;
    }

    private long refundRequests(String provider) {
        return shop.gateway(provider).requests().stream()
                .filter(FakeGateway::isRefund)
                .count();
    }

    private List<String> statuses(String payment) {
        return shop.payment(payment)
                .get("refunds")
                .valueStream()
                .map(refund -> refund.get("status").asText())
                .toList();
    }
}
