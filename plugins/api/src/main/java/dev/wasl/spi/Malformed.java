package dev.wasl.spi;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something from a gateway, or claiming to be, that does not have the expected shape. */
public final class Malformed extends RuntimeException {
    private final byte @Nullable [] redactedBody;

    public Malformed(String message) {
        this(message, null);
    }

    private Malformed(@Nullable String message, byte @Nullable [] redactedBody) {
        // No stack trace: anyone can cause this, as often as they like.
        super(message, null, false, false);
        this.redactedBody = redactedBody;
    }

    /** For a notice that cannot be read and holds a token: what to store in place of its body. */
    public Malformed storing(byte[] redacted) {
        return new Malformed(getMessage(), redacted);
    }

    public Optional<byte[]> redactedBody() {
        return Optional.ofNullable(redactedBody);
    }
}
