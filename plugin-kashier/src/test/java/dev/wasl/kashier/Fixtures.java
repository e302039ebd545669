package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.TestAccount;
import java.time.Instant;
import java.util.Map;

final class Fixtures {
    static final Secret KEY = new Secret("0f8c-payment-api-key");
    static final Map<String, Object> SECTION =
            Map.of("merchant_id", "MID-12-345", "secret_key", "7a1$secret", "payment_api_key", KEY.reveal());
    static final TestAccount<KashierSettings> ACCOUNT = new TestAccount<>(new Kashier(), SECTION);

    /** What Kashier signs for {@link #webhook}, written out by hand. */
    static final String SIGNED = "amount=1250.5&channel=online%20%7C%20e-commerce&currency=EGP&kashierOrderId=k-1"
            + "&merchantOrderId=A-7&method=card&orderReference=TEST-ORD-9&status=SUCCESS&transactionId=TX-3&transactionResponseCode=00";

    private Fixtures() {}

    static String webhook(String event, String unsigned) {
        return """
                {"event": "%s", "data": {%s
                 "merchantOrderId": "A-7", "kashierOrderId": "k-1", "orderReference": "TEST-ORD-9", "transactionId": "TX-3",
                 "status": "SUCCESS", "method": "card", "amount": 1250.5, "currency": "EGP",
                 "transactionResponseCode": "00", "channel": "online | e-commerce",
                 "signatureKeys": ["status", "amount", "channel", "currency", "kashierOrderId", "merchantOrderId", "method",
                                   "orderReference", "transactionId", "transactionResponseCode"]}}
                """.formatted(event, unsigned);
    }

    static Notice signed(String body, String text) {
        return posted(body.getBytes(UTF_8), Signature.hmacOf("HmacSHA256", KEY, text.getBytes(UTF_8)));
    }

    static Notice posted(byte[] body, String signature) {
        return new Notice(Map.of("X-Kashier-Signature", signature), "", body, Instant.EPOCH);
    }
}
