package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.stripe.Fixtures.refund;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.ScriptedGateway;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeRefundsTest {
    private final ScriptedGateway gateway = new ScriptedGateway();

    @Test
    void aResendHasTheSameKeyAndBytes() {
        gateway.then(500, "{}").then(200, json(refund("re_1", "pending")));

        assertThat(send(PRICE.withMinor(500))).isInstanceOf(Outcome.Unknown.class);
        assertThat(done(send(PRICE.withMinor(500)))).isEqualTo(new Refunds.Receipt(Fact.RefundStatus.PENDING, "re_1"));
        assertThat(gateway.requests()).hasSize(2).allSatisfy(request -> {
            assertThat(request.headers()).containsEntry("idempotency-key", "ref_1");
            assertThat(request.body())
                    .asString(UTF_8)
                    .isEqualTo("payment_intent=pi_1&amount=500&metadata%5Bwasl_refund%5D=ref_1");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "400,invalid_request_error,,Refused",
        "402,card_error,false,Refused",
        "400,invalid_request_error,true,Unknown",
        "400,idempotency_error,,Unknown",
        "409,idempotency_error,,Unknown",
        "424,api_error,,Unknown",
        "500,api_error,false,Unknown",
        "401,invalid_request_error,,TryLater",
        "403,invalid_request_error,,TryLater",
        "404,invalid_request_error,,TryLater",
        "429,invalid_request_error,true,TryLater"
    })
    void isRefusedOnlyWhenStripeCertainlyDidNothing(int status, String type, String shouldRetry, String outcome) {
        gateway.then(new Http.Response(
                status,
                shouldRetry == null ? Map.of() : Map.of("Stripe-Should-Retry", shouldRetry),
                json("{'error':{'type':'" + type + "'}}")));

        Outcome<?> sent = send(PRICE);

        assertThat(sent.getClass().getSimpleName()).isEqualTo(outcome);
        assertThat(sent.toString().contains("unauthorized=true")).isEqualTo(status == 401 || status == 403);
    }

    @Test
    void neverRoundsAnAmount() {
        assertThat(send(Money.of(150, "MGA")))
                .isEqualTo(new Outcome.Refused<>("amount must be a multiple of 1 MGA for Stripe"));
        assertThat(gateway.requests()).isEmpty();
    }

    private Outcome<Refunds.Receipt> send(Money amount) {
        return new StripeRefunds()
                .refund(
                        gateway.account(TEST, NOW),
                        new Refunds.Request("ref_1", "pi_1", amount, new CheckoutKey(REFERENCE, false, "cs_1")));
    }
}
