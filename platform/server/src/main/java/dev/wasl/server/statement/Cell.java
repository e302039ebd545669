package dev.wasl.server.statement;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Cleaned text. A workbook's number is exact, and has none of the doubts of a number written out. */
record Cell(String text, @Nullable BigDecimal number) {
    static final Cell EMPTY = new Cell("", null);

    /** All that a spreadsheet keeps. The digits after them are the noise of binary fractions. */
    static final int DIGITS = 15;

    private static final MathContext PRECISION = new MathContext(DIGITS);

    /** A cell that cannot be read. The message continues a sentence that starts with its column and text. */
    static final class Unreadable extends RuntimeException {
        private final String key;

        /** @param key of the console's sentence for it */
        Unreadable(String key, String problem) {
            super(problem, null, false, false);
            this.key = key;
        }

        String key() {
            return key;
        }
    }

    static Cell of(String text) {
        return new Cell(HeaderText.clean(text), null);
    }

    static Cell of(BigDecimal number) {
        BigDecimal kept = number.round(PRECISION).stripTrailingZeros();
        return Math.abs(kept.scale()) > 30 ? new Cell(kept.toString(), null) : new Cell(kept.toPlainString(), kept);
    }

    boolean isEmpty() {
        return text.isEmpty();
    }
}
