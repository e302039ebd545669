package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A PayPal payment from approval to its end. */
class PayPalTest extends RigTest {
    private FakeGateway<?> paypal;
    private String payment;
    private long sale;

    @BeforeEach
    void create() {
        paypal = shop.gateway("paypal");
        payment = shop.create("paypal", "currency", "USD");
        sale = shop.sale(payment).number();
    }

    @Test
    void thePayersReturnLeadsToOneCapture() {
        List<Notice> late = shop.attempt(payment, SUCCEEDED);
        Rig.get(shop.sale(payment).returnUrl() + "?token=anything&PayerID=1");
        rig.settle();
        assertPaidOnce();

        rig.postAll(paypal, late);
        shop.hearAll();
        assertPaidOnce();
        assertThat(captures()).isEqualTo(1);
    }

    @Test
    void anApprovalIsCapturedWithNeitherReturnNorEvent() {
        rig.pass(Duration.ofMinutes(40));
        shop.attempt(payment, SUCCEEDED);
        rig.pass(Duration.ofMinutes(6));
        assertPaidOnce();
    }

    @Test
    void aCancelledPaymentsApprovalIsNeverCaptured() {
        shop.cancel(payment).expect(200);
        shop.pay(payment);
        rig.pass(Duration.ofMinutes(10));
        assertThat(shop.status(payment)).isEqualTo("cancelled");
        assertThat(captures()).isZero();
    }

    @Test
    void aCaptureWhoseAnswerIsLostTakesTheMoneyOnce() {
        paypal.intercept((request, gateway) ->
                isCapture(request) ? FakeGateway.LOSING_ANSWERS.apply(request, gateway) : gateway.send(request));
        shop.pay(payment);
        rig.pass(Duration.ofMinutes(1));
        assertPaidOnce();
    }

    @Test
    void aPayerWhoseCardIsDeclinedCanApproveAgain() {
        paypal.till().nextConfirmation(sale, Confirmations.Status.APPROVAL_LOST);
        shop.pay(payment);
        assertThat(shop.status(payment)).isNotEqualTo("paid");

        shop.pay(payment);
        assertPaidOnce();
    }

    @Test
    void aPendingCaptureOutlivesTheCheckout() {
        paypal.till().nextConfirmation(sale, Confirmations.Status.PENDING);
        shop.pay(payment);
        rig.pass(Duration.ofHours(5));
        assertThat(shop.status(payment)).isEqualTo("pending");

        paypal.till().settle(shop.sale(payment).transactions().get(0), SUCCEEDED);
        shop.hearAll();
        assertPaidOnce();
    }

    @Test
    void refundsReversalsAndDisputesAreEachBookedOnce() {
        shop.pay(payment);
        shop.refund(payment, 1_000L).expect(202);
        shop.hearAll();
        assertReturned(1_000, 0);

        paypal.till().refund(sale, 2_000, "reversal");
        shop.hearAll();
        rig.pass(Duration.ofHours(3));
        assertReturned(3_000, 0);

        Transaction won = paypal.till().dispute(sale, 4_000).orElseThrow();
        shop.hearAll();
        assertReturned(3_000, 4_000);
        paypal.till().settle(won, FAILED);
        shop.hearAll();
        assertReturned(3_000, 0);

        // PayPal shows this loss as a dispute and as a reversal.
        paypal.till().settle(paypal.till().dispute(sale, 5_000).orElseThrow(), SUCCEEDED);
        shop.hearAll();
        assertReturned(3_000, 5_000);
    }

    @Test
    void aReversalThatShowsBeforeItsDisputeIsBookedOnce() {
        shop.pay(payment);
        paypal.intercept((request, real) -> request.url().getPath().contains("/disputes")
                ? Http.Response.json(404, Map.of("name", "RESOURCE_NOT_FOUND"))
                : real.send(request));
        paypal.till().settle(paypal.till().dispute(sale, 2_000).orElseThrow(), SUCCEEDED);
        shop.hearAll();
        rig.pass(Duration.ofMinutes(5));

        paypal.behave();
        rig.pass(Duration.ofHours(3));

        assertReturned(0, 2_000);
    }

    @Test
    void anEventThatNamesAnotherCertificateServerIsRefusedWithoutACall() {
        AtomicInteger calls = new AtomicInteger();
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);
        try (LoopbackServer senders = new LoopbackServer(request -> Http.Response.json(200, calls.incrementAndGet()))) {
            Map<String, String> headers = new HashMap<>(genuine.headers());
            headers.put("paypal-cert-url", senders.url() + "/v1/notifications/certs/CERT-1");
            Notice forged = new Notice(headers, "", genuine.body(), genuine.receivedAt());
            assertThat(rig.post(rig.host(), "paypal", forged).status()).isEqualTo(401);
        }
        assertThat(calls).hasValue(0);
    }

    private void assertPaidOnce() {
        assertThat(shop.eventTypes(payment))
                .containsOnlyOnce("payment.paid")
                .doesNotContain("payment.surplus", "payment.expired");
        assertThat(shop.payment(payment).at("/charges/0/transaction_id").asText())
                .isEqualTo(paypal.chargeId(shop.sale(payment)));
        assertReturned(0, 0);
    }

    private void assertReturned(long refunded, long disputed) {
        JsonNode view = shop.payment(payment);
        assertThat(view.get("amount_refunded").asLong()).isEqualTo(refunded);
        assertThat(view.get("disputes")
                        .valueStream()
                        .filter(dispute -> !dispute.get("status").asText().equals("won"))
                        .mapToLong(dispute -> dispute.get("amount").asLong())
                        .sum())
                .isEqualTo(disputed);
        assertThat(shop.sale(payment).held()).isEqualTo(15_000 - refunded - disputed);
        assertThat(shop.openCases(payment))
                .map(open -> open.get("kind").asText())
                .isSubsetOf("dispute");
    }

    private long captures() {
        return paypal.requests().stream().filter(this::isCapture).count();
    }

    private boolean isCapture(Http.Request request) {
        return request.url().getPath().endsWith(sale + "/capture");
    }
}
