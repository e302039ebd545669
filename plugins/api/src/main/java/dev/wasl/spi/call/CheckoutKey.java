package dev.wasl.spi.call;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names one checkout at the gateway.
 *
 * @param reference the reference that Wasl sent, or for a tracked checkout the merchant's {@code gateway_reference}
 * @param tracked whether the merchant's own code made the checkout
 * @param gatewayId the id that {@link Checkouts#open} returned; null if tracked, or if its answer was lost
 * @param savedCard whether it names a {@linkplain SavedCards#charge saved card's charge}, which has no checkout and no such id
 */
public record CheckoutKey(
        String reference, boolean tracked, @Nullable String gatewayId, boolean savedCard) {
    private static final Pattern WASL_REFERENCE = Pattern.compile("W[0-9A-Z]{26}");

    public CheckoutKey(String reference, boolean tracked, @Nullable String gatewayId) {
        this(reference, tracked, gatewayId, false);
    }

    /** Wasl's references have a letter first and a fixed length, so that joined text can be cut only one way. */
    public static boolean isWaslReference(String text) {
        return WASL_REFERENCE.matcher(text).matches();
    }
}
