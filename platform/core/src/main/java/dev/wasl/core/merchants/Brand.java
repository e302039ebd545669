package dev.wasl.core.merchants;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How a merchant looks to its payers.
 *
 * @param color red, green and blue, a byte each
 */
public record Brand(
        String name, @Nullable Integer color, @Nullable Logo logo) {
    /** A buffer is compared by its content, so an unchanged file does not count as an edit. */
    public record Logo(String mediaType, ByteBuffer content) {}

    /** For a merchant that has configured none. */
    public static Brand plain(String merchant) {
        return new Brand(merchant, null, null);
    }
}
