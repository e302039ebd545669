package dev.wasl.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Merchant;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code payment_intent.succeeded} with the members, indentation and headers that Stripe sends: about 2 kB. */
public record StripeNotice(String key, String order, long amount) {
    private static final String[] PARTS =
            fixture("payment_intent.succeeded.json").split("~", -1);

    public String intent() {
        return "pi_" + key;
    }

    public Http.Request signedWith(String secret) {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> values = Map.of("key", key, "order", order, "amount", amount, "created", now);
        StringBuilder body = new StringBuilder(2500);
        for (int i = 0; i < PARTS.length; i++) {
            body.append(i % 2 == 0 ? PARTS[i] : values.get(PARTS[i]));
        }
        return signed(body.toString(), secret, now);
    }

    /** A notice that belongs to no payment, and holds this customer's address. */
    public static Http.Request aboutCustomer(int number, String secret) {
        Map<String, Object> customer =
                Map.of("object", "customer", "email", Merchant.email(number), "phone", Merchant.phone(number));
        byte[] body = Json.write(Map.of(
                "id",
                "evt_" + number,
                "type",
                "customer.updated",
                "livemode",
                false,
                "data",
                Map.of("object", customer)));
        return signed(new String(body, UTF_8), secret, Instant.now().getEpochSecond());
    }

    private static Http.Request signed(String body, String secret, long now) {
        String signature = Signature.hmacOf("HmacSHA256", new Secret(secret), (now + "." + body).getBytes(UTF_8));
        Map<String, String> headers = Map.of(
                "content-type", "application/json; charset=utf-8",
                "accept", "*/*; q=0.5, application/xml",
                "cache-control", "no-cache",
                "user-agent", "Stripe/1.0 (+https://stripe.com/docs/webhooks)",
                "stripe-signature", "t=" + now + ",v1=" + signature);
        return new Http.Request("POST", URI.create("/webhooks/stripe"), headers, body.getBytes(UTF_8));
    }

    /** The request that makes Wasl track its payment. */
    public Http.Request tracking(Merchant merchant, int customer, @Nullable String wallet) {
        return merchant.payment("stripe", order, amount, customer, "gateway_reference", intent(), "wallet", wallet);
    }

    static String fixture(String name) {
        try (InputStream text = requireNonNull(StripeNotice.class.getResourceAsStream(name))) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
