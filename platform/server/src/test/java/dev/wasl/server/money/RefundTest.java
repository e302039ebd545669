package dev.wasl.server.money;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefundTest extends RigTest {
    @EachProvider
    void twoEqualPartialRefundsCountAsTwoAndTheRestEmptiesTheWallet(String provider) {
        String payment = shop.paid(provider, "wallet", "twice-" + provider);

        List<Reply> both = AtOnce.run(2, i -> shop.refund(payment, 4_000L));
        rig.pass(Duration.ofSeconds(2));
        shop.hearAll();

        assertThat(both).map(reply -> statusOf(reply.expect(202))).containsOnly("succeeded");
        assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(8_000);
        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(shop.refund(payment, 7_001L).problem()).isEqualTo("422 refund_too_large");

        assertThat(shop.refund(payment, null).expect(202).get("amount").asLong())
                .isEqualTo(7_000);
        shop.hearAll();

        assertThat(shop.status(payment)).isEqualTo("refunded");
        assertThat(shop.sale(payment).held()).isZero();
        assertThat(shop.balance("twice-" + provider)).isZero();
        assertThat(shop.deliveries("payment.refunded", payment)).hasSize(3);
        assertThat(shop.openCases(payment)).isEmpty();
        assertThat(shop.refund(payment, 1L).problem()).isEqualTo("409 invalid_state");
    }

    @Test
    void aRefundNeedsAKeyAndTheSameKeyRefundsOnce() {
        String payment = shop.paid("paymob");
        String path = "/v1/payments/" + payment + "/refunds";

        List<Reply> replies = AtOnce.run(10, i -> shop.post(path, Map.of("amount", 100), "Idempotency-Key", "same"));
        shop.hearAll();

        assertThat(replies.stream().map(reply -> reply.expect(202)).distinct()).hasSize(1);
        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(100);
        assertThat(shop.post(path, Map.of()).problem()).isEqualTo("400 idempotency_key_required");
        assertThat(shop.refund(shop.create("paymob"), null).problem()).isEqualTo("409 invalid_state");
    }

    @EachProvider
    void aRefundWhoseAnswerIsLostIsPaidOnceAndFoundByAsking(String provider) {
        String payment = shop.paid(provider);
        shop.gateway(provider).interceptFromRefund(FakeGateway.LOSING_ANSWERS);

        JsonNode refund = shop.refund(payment, null).expect(202);
        rig.pass(Duration.ofSeconds(10));

        assertThat(statusOf(refund)).isEqualTo("unknown");
        assertThat(shop.refund(payment, 1L).problem())
                .as("its amount stays reserved")
                .isEqualTo("422 refund_too_large");

        shop.gateway(provider).behave();
        rig.pass(Duration.ofSeconds(60));

        assertThat(statusOf(refund)).isEqualTo("succeeded");
        assertThat(refundsAtGateway(payment)).isEqualTo(1);
        assertThat(shop.openCases(payment)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"paymob", "fawry"})
    void aRefundThatCannotBeSeenIsNeverResentAndGoesToAPerson(String provider) {
        String wallet = "unseen-" + provider;
        String payment = shop.paid(provider, "wallet", wallet);
        AtomicInteger sent = new AtomicInteger();
        shop.gateway(provider)
                .intercept(
                        (request, gateway) -> request.url().getPath().endsWith("/refund") && sent.incrementAndGet() == 1
                                ? Http.Response.json(504, Map.of())
                                : gateway.send(request));
        JsonNode lost = shop.refund(payment, 5_000L).expect(202);
        rig.settle();
        JsonNode next = shop.refund(payment, 1_000L).expect(202);

        rig.pass(Duration.ofMinutes(30));

        assertThat(sent).hasValue(1);
        assertThat(List.of(lost, next)).map(this::statusOf).containsExactly("unknown", "pending");
        assertThat(shop.balance(wallet)).isEqualTo(9_000);

        shop.resolve(payment, "unknown_outcome", "failed").expect(200);
        rig.pass(Duration.ofMinutes(2));

        assertThat(List.of(lost, next)).map(this::statusOf).containsExactly("failed", "succeeded");
        assertThat(shop.balance(wallet)).isEqualTo(14_000);
        assertThat(shop.openCases(payment)).isEmpty();
    }

    @Test
    void stripeIsSentTheSameBytesAgainButNeverOnceAPersonIsAsked() {
        try (Rig own = new Rig()) {
            Shop cut = own.addShop();
            String payment = cut.paid("stripe");
            Instant start = own.clock().instant();
            Map<Instant, String> sent = new ConcurrentHashMap<>();
            cut.gateway("stripe").intercept((request, gateway) -> {
                if (request.method().equals("POST")) {
                    sent.put(
                            own.clock().instant(),
                            request.headers().get("idempotency-key") + new String(request.body(), UTF_8));
                }
                return request.method().equals("POST") ? Http.Response.json(500, Map.of()) : gateway.send(request);
            });
            cut.refund(payment, null).expect(202);
            own.settle();

            own.pass(Duration.ofHours(1));
            assertThat(cut.openCases(payment)).isEmpty();
            own.pass(Duration.ofDays(3));

            assertThat(sent.keySet())
                    .hasSizeGreaterThan(5)
                    .allMatch(at -> at.isBefore(start.plus(Duration.ofHours(1))));
            assertThat(Set.copyOf(sent.values())).hasSize(1);
            cut.resolve(payment, "unknown_outcome", "succeeded").expect(200);
            assertThat(cut.status(payment)).isEqualTo("refunded");
        }
    }

    @EachProvider
    void aFullRefundAtTheDashboardIsBookedEvenIfItOverdrawsTheWallet(String provider) {
        String wallet = "spent-" + provider;
        String payment = shop.paid(provider, "wallet", wallet);
        shop.create("wallet", "wallet", wallet, "amount", 10_000);
        assertThat(shop.refund(payment, null).problem()).isEqualTo("409 insufficient_funds");

        shop.gateway(provider).till().refund(shop.sale(payment).number(), 15_000, null);
        shop.hearAll();

        assertThat(shop.status(payment)).isEqualTo("refunded");
        assertThat(shop.balance(wallet)).isEqualTo(-10_000);
        assertThat(shop.openCases(payment))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("negative_wallet");
    }

    @EachProvider
    void aChargeFirstSeenWhollyReturnedPaysNothing(String provider) {
        String payment = shop.create(provider);
        shop.attempt(payment, Transaction.Status.SUCCEEDED);

        shop.gateway(provider).till().refund(shop.sale(payment).number(), 15_000, null);
        shop.hearAll();

        assertThat(shop.eventTypes(payment)).doesNotContain("payment.paid");
        assertThat(shop.payment(payment).get("failure_reason").asText()).isEqualTo("returned");
    }

    @Test
    void aPartialRefundOfUnknownSizeBlocksRefundsUntilAPersonRecordsIt() {
        String payment = shop.paid("fawry");
        shop.gateway("fawry").till().refund(shop.sale(payment).number(), 2_500, null);
        shop.hearAll();
        assertThat(shop.refund(payment, 100L).problem()).isEqualTo("409 invalid_state");
        String resolve = "/v1/cases/" + shop.openCases(payment).get(0).get("id").asText() + "/resolve";
        assertThat(shop.post(resolve, Map.of("action", "record_refund")).problem())
                .isEqualTo("422 invalid_field");

        shop.post(resolve, Map.of("action", "record_refund", "amount", 2_500)).expect(200);

        assertThat(shop.refund(payment, null).expect(202).get("amount").asLong())
                .isEqualTo(12_500);
    }

    @Test
    void aDashboardRefundWhoseNoticeWasLostIsFoundBeforeOursCanHideIt() {
        String payment = shop.paid("fawry");
        shop.gateway("fawry").till().refund(shop.sale(payment).number(), 2_500, null);
        shop.gateway("fawry").takeNotices();

        JsonNode ours = shop.refund(payment, 2_500L).expect(202);
        rig.pass(Duration.ofSeconds(5));

        assertThat(statusOf(ours)).isEqualTo("pending");
        assertThat(refundsAtGateway(payment)).isEqualTo(1);
        assertThat(shop.openCases(payment))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("unexplained_refund");
    }

    @Test
    void aStripeRefundThatFailsAfterSucceedingIsPutBackAndCanBeSentAgain() {
        String payment = shop.paid("stripe", "wallet", "bounced");
        JsonNode refund = shop.refund(payment, null).expect(202);
        shop.hearAll();
        List<Transaction> transactions = shop.sale(payment).transactions();

        shop.gateway("stripe").till().settle(transactions.get(transactions.size() - 1), Transaction.Status.FAILED);
        shop.hearAll();

        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(shop.balance("bounced")).isEqualTo(15_000);
        assertThat(shop.deliveries("refund.failed", refund.get("id").asText())).hasSize(1);

        shop.resolve(payment, "refund_failed", "refund").expect(200);
        shop.hearAll();

        assertThat(shop.status(payment)).isEqualTo("refunded");
        assertThat(shop.sale(payment).held()).isZero();
    }

    private String statusOf(JsonNode refund) {
        return shop.get("/v1/refunds/" + refund.get("id").asText())
                .expect(200)
                .get("status")
                .asText();
    }

    private long refundsAtGateway(String payment) {
        return shop.sale(payment).transactions().stream()
                .filter(each -> each.kind() == Transaction.Kind.REFUND)
                .count();
    }
}
