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
    public interface Logo {
        String mediaType();

        byte[] bytes();
    }

    /** A buffer is compared by its content, so an unchanged file does not count as an edit. */
    public record Image(@Override String mediaType, ByteBuffer content) implements Logo {
        @Override
        public byte[] bytes() {
            byte[] bytes = new byte[content.limit()];
            content.get(0, bytes);
            return bytes;
        }
    }

    /** For a merchant that has configured none. */
    public static Brand plain(String merchant) {
        return new Brand(merchant, null, null);
    }
}
