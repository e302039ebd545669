package dev.wasl.stripe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whoever has a PaymentIntent's {@code client_secret} can confirm it, until it has succeeded or been cancelled. */
final class ClientSecrets {
    private static final Pattern FIELD = Pattern.compile("(\"client_secret\"\\s*:\\s*\")([^\"\\\\]+)");

    private ClientSecrets() {}

    /** Whether the object can no longer be paid, so that its event need not be searched. */
    static boolean isSpent(Json resource) {
        return resource.get("object").is("payment_intent", "checkout.session")
                && resource.get("status").is("succeeded", "canceled", "complete", "expired")
                && !resource.get("payment_intent").isObject();
    }

    /** The body with no other byte changed; empty if it has no such secret. It need not be valid JSON. */
    static Optional<byte[]> mask(byte[] body) {
        String original = new String(body, ISO_8859_1);
        Matcher fields = FIELD.matcher(original);
        String masked = fields.replaceAll("$1" + Secret.MASK);
        // The URLs of next_action repeat it.
        for (fields.reset(); fields.find(); ) {
            if (fields.group(2).contains("_secret_")) {
                masked = masked.replace(fields.group(2), Secret.MASK);
            }
        }
        return masked.equals(original) ? Optional.empty() : Optional.of(masked.getBytes(ISO_8859_1));
    }
}
