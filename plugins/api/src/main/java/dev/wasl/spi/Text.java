package dev.wasl.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Fits text to a gateway's limits, without cutting a character in two. */
public final class Text {
    private Text() {}

    /** At most this many code points. */
    public static String shorten(String text, int maxLength) {
        return text.codePointCount(0, text.length()) <= maxLength
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxLength));
    }

    /** At most this many bytes in UTF-8, where an Arabic letter takes two. */
    public static String shortenToBytes(String text, int maxBytes) {
        CharBuffer source = CharBuffer.wrap(text);
        UTF_8.newEncoder().encode(source, ByteBuffer.allocate(maxBytes), true);
        return text.substring(0, source.position());
    }
}
