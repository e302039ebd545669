package dev.wasl.spi.simulator;

import java.util.Optional;

/**
 * Writes a till's numbers as a gateway's ids, and reads them back. With {@code TST} and 8, sale 5000 is {@code
 * TST00005000}.
 *
 * @param minDigits shorter numbers are padded with zeros
 */
public record IdFormat(String prefix, int minDigits) {
    public String format(long number) {
        String digits = Long.toString(number);
        return prefix + "0".repeat(Math.max(0, minDigits - digits.length())) + digits;
    }

    /** Empty for any text that {@link #format} would not write. */
    public Optional<Long> parse(String id) {
        return Optional.of(id)
                .filter(text -> text.startsWith(prefix))
                .map(text -> text.substring(prefix.length()))
                .filter(digits -> digits.matches("0*\\d{1,18}"))
                .map(Long::valueOf)
                .filter(number -> format(number).equals(id));
    }
}
