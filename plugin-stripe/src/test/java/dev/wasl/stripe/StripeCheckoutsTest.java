package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.stripe.net.FormEncoder;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import dev.wasl.spi.Form;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.testkit.ScriptedGateway;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeCheckoutsTest {
    private static final URI RETURN = URI.create("http://127.0.0.1:9/pay/token?a=b");
    private final ScriptedGateway gateway = new ScriptedGateway();

    @Test
    void sendsWhatStripesLibraryWould() {
        Checkouts.Checkout checkout = open(Duration.ofHours(1));

        SessionCreateParams expected = SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .addLineItem(LineItem.builder()
                        .setQuantity(1L)
                        .setPriceData(LineItem.PriceData.builder()
                                .setCurrency("usd")
                                .setUnitAmount(2500L)
                                .setProductData(LineItem.PriceData.ProductData.builder()
                                        .setName("شاي & cake=1")
                                        .build())
                                .build())
                        .build())
                .setAdaptivePricing(SessionCreateParams.AdaptivePricing.builder()
                        .setEnabled(false)
                        .build())
                .setManagedPayments(SessionCreateParams.ManagedPayments.builder()
                        .setEnabled(false)
                        .build())
                .setCustomerEmail("a+b@example.com")
                .setClientReferenceId(REFERENCE)
                .putMetadata("wasl_reference", REFERENCE)
                .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                        .putMetadata("wasl_reference", REFERENCE)
                        .build())
                .setSuccessUrl(RETURN.toString())
                .setCancelUrl(RETURN.toString())
                .setExpiresAt(NOW.getEpochSecond() + 3600)
                .build();
        assertThat(sent()).isEqualTo(Form.decode(FormEncoder.createQueryString(expected.toMap())));
        assertThat(gateway.requests().get(0).headers())
                .containsEntry("stripe-version", com.stripe.Stripe.API_VERSION)
                .containsEntry("idempotency-key", REFERENCE)
                .containsEntry("authorization", "Bearer sk_test_key");
        assertThat(checkout)
                .isEqualTo(new Checkouts.Checkout(
                        new Checkouts.Action.Redirect(URI.create("http://127.0.0.1:9/c/cs_1")),
                        "cs_1",
                        List.of("cs_1")));
    }

    @ParameterizedTest
    @CsvSource({"5,31", "30,31", "1440,1439"})
    void keepsTheExpiryInsideStripesLimits(long minutesLeft, long minutesSent) {
        open(Duration.ofMinutes(minutesLeft));

        assertThat(sent()).containsEntry("expires_at", Long.toString(NOW.getEpochSecond() + minutesSent * 60));
    }

    @Test
    void refusesAtOnceWhatStripeWouldRefuseLater() {
        assertThatThrownBy(() -> new StripeCheckouts().offer(TEST, purchase(PRICE, "kiosk")))
                .hasMessageStartingWith("method");
        assertThatThrownBy(() -> new StripeCheckouts().offer(TEST, purchase(Money.of(1001, "KWD"), null)))
                .hasMessage("amount must be a multiple of 0.01 KWD for Stripe");
        assertThatThrownBy(() -> new StripeCheckouts().offer(TEST, purchase(Money.of(49, "USD"), null)))
                .hasMessage("amount must be at least 0.50 USD for Stripe");
        assertThatThrownBy(() -> new StripeCheckouts().offer(TEST, purchase(Money.of(10_000_000_000L, "UGX"), null)))
                .hasMessageContaining("12 digits");
        assertThat(new StripeCheckouts().offer(TEST, purchase(Money.of(30, "GBP"), null)))
                .isNotNull();
    }

    @Test
    void cancelsASessionOrAnIntent() {
        gateway.then(200, "{}").then(400, json("{'error':{'type':'invalid_request_error'}}"));
        StripeCancellations cancellations = new StripeCancellations();

        assertThat(cancellations.cancel(gateway.account(TEST, NOW), new CheckoutKey(REFERENCE, false, "cs_1")))
                .isInstanceOf(Outcome.Done.class);
        assertThat(cancellations.cancel(gateway.account(TEST, NOW), new CheckoutKey("pi_1", true, null)))
                .isInstanceOf(Outcome.Refused.class);
        assertThat(cancellations.cancel(gateway.account(TEST, NOW), new CheckoutKey(REFERENCE, false, null)))
                .isInstanceOf(Outcome.Done.class);
        assertThat(gateway.requests())
                .map(Object::toString)
                .containsExactly("POST /v1/checkout/sessions/cs_1/expire", "POST /v1/payment_intents/pi_1/cancel");
    }

    private Checkouts.Checkout open(Duration left) {
        gateway.then(200, json("{'id':'cs_1','url':'http://127.0.0.1:9/c/cs_1'}"));
        return done(new StripeCheckouts()
                .open(
                        gateway.account(TEST, NOW),
                        new Checkouts.Request(REFERENCE, purchase(PRICE, null), NOW.plus(left), RETURN, RETURN)));
    }

    private Map<String, String> sent() {
        return Form.decode(new String(gateway.requests().get(0).body(), UTF_8));
    }

    static Checkouts.Purchase purchase(Money amount, String method) {
        return new Checkouts.Purchase(
                "A-1", amount, new Checkouts.Customer(null, "a+b@example.com", null), "شاي & cake=1", method, "ar");
    }
}
