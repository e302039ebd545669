package dev.wasl.spi.notice;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Ids become keys in the database, so one that could not be stored is refused while it can still be explained. */
final class GatewayText {
    private static final int LONGEST = 255;
    private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("3000-01-01T00:00:00Z");

    private GatewayText() {}

    static boolean isId(String text) {
        return !text.isBlank()
                && text.length() <= LONGEST
                && text.codePoints()
                        .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
    }

    static String id(String text) {
        if (!isId(text)) {
            throw new Malformed("an id is empty, longer than " + LONGEST + " characters, or not printable");
        }
        return text;
    }

    /** A description is a courtesy: a bad one is dropped, and never costs the fact. */
    static @Nullable String label(@Nullable String text) {
        return text != null && isId(text) ? text : null;
    }

    /** A placeholder, such as the year 1, 1970 or 9999, is dropped: it would misdate the entry, or fail to be stored. */
    static @Nullable Instant time(@Nullable Instant time) {
        return time != null && !time.isBefore(EARLIEST) && time.isBefore(LATEST) ? time : null;
    }

    static Money positive(Money amount) {
        if (amount.minor() == 0) {
            throw new Malformed("the amount is zero");
        }
        return amount;
    }
}
