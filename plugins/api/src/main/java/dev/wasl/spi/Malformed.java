package dev.wasl.spi;

/** Something from a gateway, or claiming to be, that does not have the expected shape. */
public final class Malformed extends RuntimeException {
    public Malformed(String message) {
        // No stack trace: anyone can cause this, as often as they like.
        super(message, null, false, false);
    }
}
