package dev.wasl.stripe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.spi.Secret;
import java.util.Optional;
import java.util.regex.Pattern;

/** A PaymentMethod that belongs to a Customer can be charged again, so neither id is stored with Stripe's words. */
final class CardTokens {
    private static final Pattern ID = Pattern.compile("\\b(?:pm|cus)_[\\w-]+");

    private CardTokens() {}

    static byte[] mask(byte[] body) {
        return ID.matcher(new String(body, ISO_8859_1)).replaceAll(Secret.MASK).getBytes(ISO_8859_1);
    }

    /** Empty if the body names no Customer, as that of a plain payment does not. */
    static Optional<byte[]> maskIfSaved(byte[] body) {
        return new String(body, ISO_8859_1).contains("\"cus_") ? Optional.of(mask(body)) : Optional.empty();
    }
}
