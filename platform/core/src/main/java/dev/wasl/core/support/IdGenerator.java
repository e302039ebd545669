package dev.wasl.core.support;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;

/** Ids that sort by time, which keeps inserts at the end of each index. They are not secret; tokens are. */
public final class IdGenerator {
    private static final char[] DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ".toCharArray();
    private static final int COUNTER_BITS = 15;

    private static final long A_MINUTE = 60_000L << COUNTER_BITS;

    private final Clock clock;
    private final SecureRandom random = new SecureRandom();
    private long last;
    private long hostBits = random.nextLong();

    public IdGenerator(Clock clock) {
        this.clock = clock;
    }

    /** Such as {@code pay_} and 26 characters: milliseconds and a counter, then bits that tell this process from others. */
    public synchronized String next(String prefix) {
        long now = clock.millis() << COUNTER_BITS;
        // Lists find a period by its ids, so they follow a clock that is set back. New bits keep them from repeating.
        if (last > now + A_MINUTE) {
            last = 0;
            hostBits = random.nextLong();
        }
        last = Math.max(last + 1, now);
        return encode(prefix + "_", last, hostBits);
    }

    /** Sorts before every id that was made at or after the time. */
    public static String floor(String prefix, Instant time) {
        return encode(prefix + "_", Math.max(0, time.toEpochMilli()) << COUNTER_BITS, 0);
    }

    /** Sorts after the id of anything that is dated before the time. An id is drawn within a minute of reading the clock. */
    public static String ceiling(String prefix, Instant time) {
        return floor(prefix, time.plusSeconds(60));
    }

    /** The reference that a checkout has at its gateway. Nobody can guess the next, and claim it first. */
    public String reference() {
        return encode("W", clock.millis() << COUNTER_BITS, random.nextLong());
    }

    /** A reference that is the same whenever the text is. */
    public static String referenceFor(String text) {
        ByteBuffer hash = ByteBuffer.wrap(Hashes.sha256().digest(text.getBytes(StandardCharsets.UTF_8)));
        return encode("W", hash.getLong(), hash.getLong());
    }

    public String token() {
        return encode("", random.nextLong(), random.nextLong());
    }

    private static String encode(String prefix, long high, long low) {
        StringBuilder id = new StringBuilder(prefix.length() + 26).append(prefix);
        for (long half : new long[] {high, low}) {
            for (int shift = 60; shift >= 0; shift -= 5) {
                id.append(DIGITS[(int) (half >>> shift) & 31]);
            }
        }
        return id.toString();
    }
}
