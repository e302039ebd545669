package dev.wasl.server.webhook;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.PENDING;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A notice goes in, and exactly one signed {@code payment.paid} comes out. */
class NoticeTest extends RigTest {
    private static final Money PRICE = Money.of(15_000, "EGP");
    private Host second;
    private Shop other;

    @BeforeAll
    void addHostAndMerchant() {
        second = rig.addHost();
        other = rig.addShop();
    }

    @EachProvider
    void theSameNoticeSentManyTimesAtOnceToTwoHostsHasOneEffect(String provider) throws Exception {
        String payment = shop.create(provider, "wallet", "once-" + provider);
        List<Notice> notices = shop.attempt(payment, SUCCEEDED);

        List<Reply> replies = AtOnce.run(
                48, i -> rig.post(i % 2 == 0 ? rig.host() : second, provider, notices.get(i / 2 % notices.size())));
        rig.settle();

        assertThat(replies).allMatch(reply -> reply.status() == 200);
        assertThat(shop.eventTypes(payment)).containsExactly("payment.created", "payment.paid");
        assertThat(shop.get("/v1/wallets/once-" + provider)
                        .json()
                        .at("/balances/EGP")
                        .asLong())
                .isEqualTo(15_000);
        assertThat(shop.list("/v1/payments/" + payment + "/notices")).hasSameSizeAs(notices);
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
        Http.Request delivery = shop.deliveries("payment.paid", payment).get(0);
        Map<String, List<String>> headers = new HashMap<>();
        delivery.headers().forEach((name, value) -> headers.put(name, List.of(value)));
        new Webhook(shop.endpointSecret()).verify(new String(delivery.body(), UTF_8), headers);
        JsonNode event = Reply.parse(delivery.body());
        assertThat(event.get("id").asText()).isEqualTo(delivery.headers().get("webhook-id"));
        assertThat(event.at("/data/amount_paid").asLong()).isEqualTo(15_000);
        assertThat(event.at("/data/charges/0/transaction_id").asText())
                .isEqualTo(shop.gateway(provider).chargeId(shop.sale(payment)));
    }

    @EachProvider
    void anAlteredAmountOrSignatureGets401AndChangesNothing(String provider) {
        String payment = shop.create(provider, "amount", 77_700);
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);
        Notice cheaper = edit(genuine, text -> text.replaceAll("(?<=[:\\s\"])777(?=00\\b|\\.|\\b)", "111"));
        Notice missigned = edit(genuine, text -> text.replaceAll("[0-9a-f]{64}", "0".repeat(64)));

        assertThat(rig.post(rig.host(), provider, cheaper).problem()).isEqualTo("401 unauthorized");
        assertThat(rig.post(rig.host(), provider, missigned).problem()).isEqualTo("401 unauthorized");
        rig.settle();

        assertThat(shop.eventTypes(payment)).containsExactly("payment.created");
        assertThat(shop.list("/v1/payments/" + payment + "/notices")).isEmpty();
        assertThat(rig.post(rig.host(), provider, genuine).status()).isEqualTo(200);
    }

    @EachProvider
    void aSignedWrongAmountOrCurrencyIsHeldWithACase(String provider) {
        for (Map<String, Object> terms : List.of(Json.object("amount", 15_001), Json.object("currency", "USD"))) {
            FakeGateway<?> gateway = shop.gateway(provider);
            FakeGateway.Foreign checkout = gateway.openForeign(PRICE);
            Map<String, Object> request = Shop.request(provider, "gateway_reference", checkout.gatewayReference());
            request.putAll(terms);
            String payment = shop.post("/v1/payments", request).expectId(202);

            rig.postAll(gateway, payAt(gateway, checkout));

            assertThat(shop.status(payment)).isEqualTo("mismatch");
            assertThat(shop.payment(payment).at("/charges/0/state").asText()).isEqualTo("held");
            assertThat(shop.eventTypes(payment)).containsExactly("payment.created", "payment.mismatch", "case.opened");
            assertThat(shop.openCases(payment))
                    .singleElement()
                    .returns("mismatch", supportCase -> supportCase.get("kind").asText());
        }
    }

    @EachProvider
    void aNoticeThatPrecedesItsPaymentIsAppliedWhenThePaymentAppears(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        FakeGateway.Foreign checkout = gateway.openForeign(PRICE);
        for (Notice notice : payAt(gateway, checkout)) {
            assertThat(rig.post(second, provider, notice)
                            .expect(200)
                            .get("result")
                            .asText())
                    .isEqualTo("parked");
        }

        String payment = shop.create(provider, "gateway_reference", checkout.gatewayReference());

        assertThat(shop.eventTypes(payment)).containsExactly("payment.created", "payment.paid");
        assertThat(shop.list("/v1/payments/" + payment + "/notices")).isNotEmpty();
    }

    @Tag("slow")
    @EachProvider
    void noNoticeIsStrandedWhenItRacesItsPaymentOnAnotherHost(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        List<String> payments = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            FakeGateway.Foreign checkout = gateway.openForeign(PRICE);
            List<Notice> notices = payAt(gateway, checkout);
            List<Reply> replies = AtOnce.run(
                    notices.size() + 1,
                    i -> i == 0
                            ? shop.post(
                                    "/v1/payments",
                                    Shop.request(provider, "gateway_reference", checkout.gatewayReference()))
                            : rig.post(second, provider, notices.get(i - 1)));
            assertThat(replies).allMatch(reply -> reply.status() / 100 == 2);
            payments.add(replies.get(0).json().get("id").asText());
        }
        rig.settle();

        assertThat(payments).map(shop::status).containsOnly("paid");
    }

    @EachProvider
    void everyOrderOfAttemptsEndsPaid(String provider) {
        for (Transaction.Status earlier : List.of(FAILED, PENDING)) {
            for (boolean reversed : List.of(false, true)) {
                String payment = shop.create(provider);
                List<Notice> notices = new ArrayList<>(shop.attempt(payment, earlier));
                notices.addAll(succeedAfterAll(payment));
                if (reversed) {
                    Collections.reverse(notices);
                }

                rig.postAll(shop.gateway(provider), notices);

                assertThat(shop.status(payment)).isEqualTo("paid");
                assertThat(shop.eventTypes(payment))
                        .containsOnlyOnce("payment.paid")
                        .endsWith("payment.paid");
            }
        }
    }

    @EachProvider
    void aDeclineFailsThePayment(String provider) {
        String payment = shop.create(provider);

        rig.postAll(shop.gateway(provider), shop.attempt(payment, FAILED));

        assertThat(shop.payment(payment).get("failure_reason").asText()).isEqualTo("declined");
        assertThat(shop.deliveries("payment.failed", payment)).hasSize(1);
    }

    @EachProvider
    void oneMerchantsSecretOrKeyTouchesNothingOfAnothers(String provider) {
        String payment = shop.create(provider);
        Notice genuine = shop.attempt(payment, SUCCEEDED).get(0);
        Sale sale = shop.sale(payment);

        // The other merchant signs, with its own real secret, that this merchant's sale was paid.
        rig.postAll(
                other.gateway(provider),
                other.gateway(provider).noticesOf(sale, sale.charge().orElseThrow()));
        Reply atTheWrongUrl =
                Rig.send(NoticeSender.request(rig.url() + "/webhooks/" + provider + "/" + other.id(), genuine));

        assertThat(atTheWrongUrl.status()).isEqualTo(401);
        assertThat(shop.status(payment)).isEqualTo("pending");
        for (String path : List.of(
                "/v1/payments/" + payment, "/v1/payments/" + payment + "/notices", "/v1/events?payment=" + payment)) {
            assertThat(other.get(path).problem()).isEqualTo("404 not_found");
        }
        assertThat(other.cancel(payment).problem()).isEqualTo("404 not_found");
        assertThat(other.list("/v1/payments")).isEmpty();
        assertThat(other.list("/v1/events")).isEmpty();
        assertThat(other.deliveries()).isEmpty();
    }

    @Test
    void theUrlMayEndInASlashAndAnswersAProbe() {
        String url = rig.url() + "/webhooks/stripe/";
        assertThat(Rig.send(NoticeSender.request(url, shop.signedByStripe("{\"type\":\"customer.created\"}")))
                        .status())
                .isEqualTo(200);
        assertThat(Rig.send(Http.Request.of("HEAD", url)).status()).isEqualTo(200);
        assertThat(Rig.send(Http.Request.of("PUT", url)).expect(405).get("code").asText())
                .isEqualTo("method_not_allowed");
    }

    @Test
    void refusesWhatCannotBeANotice() {
        Http.Request post = Http.Request.of("POST", rig.url() + "/webhooks/stripe");
        assertThat(Rig.send(post.json(Map.of())).status()).isEqualTo(401);
        assertThat(Rig.send(new Http.Request("POST", post.url(), Map.of(), new byte[(1 << 20) + 1]))
                        .status())
                .isEqualTo(413);
        assertThat(Rig.send(Http.Request.of("POST", rig.url() + "/webhooks/nobody")
                                .json(Map.of()))
                        .status())
                .isEqualTo(404);
        assertThat(Rig.send(Http.Request.of("POST", post.url() + "/nobody").json(Map.of()))
                        .status())
                .isEqualTo(404);
    }

    private static List<Notice> payAt(FakeGateway<?> gateway, FakeGateway.Foreign checkout) {
        gateway.takeNotices();
        gateway.till().attempt(checkout.sale().number(), SUCCEEDED);
        return gateway.takeNotices();
    }

    private static Notice edit(Notice notice, UnaryOperator<String> change) {
        Map<String, String> headers = new HashMap<>(notice.headers());
        headers.replaceAll((name, value) -> change.apply(value));
        return new Notice(
                headers,
                change.apply(notice.query()),
                change.apply(new String(notice.body(), UTF_8)).getBytes(UTF_8),
                notice.receivedAt());
    }

    /** Where a checkout allows one attempt, that attempt succeeds in the end, or the payer gets a new checkout. */
    private List<Notice> succeedAfterAll(String payment) {
        Sale sale = shop.sale(payment);
        if (sale.finalDecline().isPresent()) {
            shop.retry(payment);
        } else if (sale.rules().contains(Sale.Rule.SINGLE_ATTEMPT)) {
            shop.gatewayOf(payment).till().settle(sale.transactions().get(0), SUCCEEDED);
            return shop.gatewayOf(payment).takeNotices();
        }
        return shop.attempt(payment, SUCCEEDED);
    }
}
