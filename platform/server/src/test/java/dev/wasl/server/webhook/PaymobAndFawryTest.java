package dev.wasl.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only these two gateways say, through HTTP to the ledger. */
class PaymobAndFawryTest extends RigTest {
    private static final String SALE_TIME = "2027-01-02T12:00:00";
    private static final String PAYMOB_SALE = """
            {"amount_cents":15000,"created_at":"%s","currency":"EGP","error_occured":false,
             "has_parent_transaction":false,"id":%d,"integration_id":4100011,"is_3d_secure":false,"is_auth":false,
             "is_capture":false,"is_refunded":false,"is_standalone_payment":false,"is_voided":false,
             "order":{"id":%d},"owner":%d,"pending":false,"success":true}""";

    @Test
    void aRecutPaymobSalePaysOnlyItsOwnOrderBeforeAndAfterTheOwnerIsLearned() {
        Shop merchant = rig.addShop();
        FakeGateway<?> paymob = merchant.gateway("paymob");
        paymob.intercept((request, gateway) -> {
            String path = request.url().getPath();
            if (path.endsWith("/tokens")) {
                return Http.Response.json(201, Map.of("token", "names-no-user"));
            }
            return path.endsWith("/transactions/801")
                    ? new Http.Response(
                            200,
                            Map.of(),
                            PAYMOB_SALE
                                    .formatted(SALE_TIME, 801, 91234567, 302852)
                                    .getBytes(UTF_8))
                    : Http.Response.json(404, Map.of("detail", "Not found."));
        });
        rig.reconfigure(config -> {
            Map<String, Object> section = rig.sectionOf(merchant, "providers", "paymob");
            section.remove("owner");
            section.put("api_key", "a-key-whose-owner-is-not-known");
        });
        String genuine = merchant.create("paymob", "gateway_reference", "91234567");
        String other = merchant.create("paymob", "gateway_reference", "9123456");
        String later = merchant.create("paymob", "gateway_reference", "91234568");

        rig.postAll(paymob, List.of(callback(paymob, 801, 9123456, 7302852)));
        assertThat(List.of(genuine, other)).map(merchant::status).containsExactly("paid", "pending");

        // Paymob's API does not show sale 802, so only its callback can pay, with the owner learned before the reload.
        rig.reconfigure(config -> rig.sectionOf(merchant, "providers", "paymob").put("rate_limit", 90_000));
        rig.postAll(paymob, List.of(callback(paymob, 802, 9123456, 8302852)));
        rig.postAll(paymob, List.of(callback(paymob, 802, 91234568, 302852)));
        assertThat(merchant.status(later)).isEqualTo("paid");
        assertThat(merchant.payment(other).get("charges")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0001-01-01T00:00:00", "1970-01-01T00:00:00", "9999-12-31T23:59:59"})
    void aChargeWithAnImpossibleTimeIsBookedWhenItIsHeard(String time) {
        Shop merchant = rig.addShop();
        FakeGateway<?> paymob = merchant.gateway("paymob");
        String payment = merchant.create("paymob", "gateway_reference", "91234567");
        long owner = Long.parseLong(paymob.section().get("owner").toString());

        rig.postAll(paymob, List.of(callback(paymob, time, 803, 91234567, owner)));

        assertThat(merchant.status(payment)).isEqualTo("paid");
        assertThat(Instant.parse(merchant.payment(payment).get("paid_at").asText()))
                .isCloseTo(rig.clock().instant(), within(1, ChronoUnit.MINUTES));
    }

    @Test
    void aBookedFawryOrderThatReadsDeliveredIsMatchedAndRefunded() {
        Shop merchant = rig.addShop();
        FakeGateway<?> fawry = merchant.gateway("fawry");
        String payment = merchant.paid("fawry");
        LocalDate day = rig.today();
        showDelivered(fawry);

        String number = fawry.chargeId(merchant.sale(payment));
        String reference = merchant.sale(payment).reference();
        String signed =
                number + reference + "150.00150.00DELIVERED" + fawry.section().get("secure_key");
        byte[] body = Json.write(Map.of(
                "fawryRefNumber",
                number,
                "merchantRefNumber",
                reference,
                "paymentAmount",
                150,
                "orderAmount",
                150,
                "orderStatus",
                "DELIVERED",
                "messageSignature",
                Signature.digestOf("SHA-256", signed)));
        rig.postAll(fawry, List.of(new Notice(Map.of(), "", body, rig.clock().instant())));
        passHours(30);
        int asked = fawry.requests().size();
        passHours(3);
        assertThat(fawry.requests()).hasSize(asked);

        String run = merchant.post("/v1/reconciliations", Map.of("provider", "fawry", "date", day.toString()))
                .expectId(202);
        rig.settle();
        assertThat(merchant.get("/v1/reconciliations/" + run)
                        .expect(200)
                        .get("matched")
                        .asInt())
                .isEqualTo(1);

        merchant.refund(payment, 3000L).expect(202);
        rig.settle();
        assertThat(merchant.payment(payment).get("amount_refunded").asLong()).isEqualTo(3000);
        assertThat(merchant.list("/v1/cases")).isEmpty();
    }

    @Test
    void anUnbookedFawryOrderThatReadsDeliveredWaitsWhileAnUntouchedCodeExpires() {
        String delivered = shop.create("fawry", "expires_in", 3600);
        String untouched = shop.create("fawry", "expires_in", 3600);
        showDelivered(shop.gateway("fawry"));
        shop.attempt(delivered, Transaction.Status.SUCCEEDED);

        passHours(3);

        assertThat(List.of(delivered, untouched)).map(shop::status).containsExactly("pending", "failed");
    }

    private void passHours(int hours) {
        for (int i = 0; i < hours; i++) {
            rig.pass(Duration.ofHours(1));
        }
    }

    private static void showDelivered(FakeGateway<?> fawry) {
        fawry.intercept((request, gateway) -> {
            Http.Response answer = gateway.send(request);
            String body = answer.text().replace("\"PAID\"", "\"DELIVERED\"");
            return new Http.Response(answer.status(), answer.headers(), body.getBytes(UTF_8));
        });
    }

    private Notice callback(FakeGateway<?> paymob, long id, long order, long owner) {
        return callback(paymob, SALE_TIME, id, order, owner);
    }

    private Notice callback(FakeGateway<?> paymob, String time, long id, long order, long owner) {
        String signed =
                "15000" + time + "EGPfalsefalse" + id + "4100011" + "false".repeat(6) + order + owner + "falsetrue";
        Secret secret = new Secret(paymob.section().get("hmac_secret").toString());
        String body = "{\"type\":\"TRANSACTION\",\"obj\":" + PAYMOB_SALE.formatted(time, id, order, owner) + "}";
        return new Notice(
                Map.of(),
                "hmac=" + Signature.hmacOf("HmacSHA512", secret, signed.getBytes(UTF_8)),
                body.getBytes(UTF_8),
                rig.clock().instant());
    }
}
