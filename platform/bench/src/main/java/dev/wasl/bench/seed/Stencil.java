package dev.wasl.bench.seed;

import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Merchant;
import dev.wasl.core.support.IdGenerator;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model payment's rows in one table, as text for {@code COPY}, with holes where a copy differs. Holes are found by
 * their shape, so new tables and columns need no change here.
 */
final class Stencil {
    static final String ID = "\\b[a-z]{3,4}_(?:[0-9A-Z]{26}|[0-9a-f]{32})\\b";

    /** Marks a value that the caller computes. */
    static final String COMPUTED = "\0";

    private static final Pattern HOLE = Pattern.compile("(?<id>" + ID + ")|(?<token>\\b[0-9A-Z]{26}\\b)"
            + "|(?<time>\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]{8,}(?:Z|[+-]\\d\\d(?::\\d\\d)?))"
            + "|(?<number>" + Merchant.digits(Seed.FIRST_MODEL).substring(0, 7) + "\\d\\d(?![0-9a-f]))"
            + "|" + COMPUTED + "(?<computed>[\\w.]+)");

    /** One payment's values. */
    record Copy(int number, int series, Instant at, String digits, String time, String stamp) {
        static Copy of(Seed seed, int number) {
            Instant at = seed.time(number);
            return new Copy(
                    number,
                    seed.series(),
                    at,
                    Merchant.digits(number),
                    at.toString(),
                    IdGenerator.floor("", at).substring(1, 14));
        }

        /** Different for each copy, and in no order. */
        String scattered(int salt) {
            long unique = ((long) series << 48 | (long) salt << 32 | number) * 0x9E3779B97F4A7C15L;
            return HexFormat.of().toHexDigits(unique) + HexFormat.of().toHexDigits(Long.reverse(unique));
        }
    }

    private final List<Function<Copy, String>> parts = new ArrayList<>();

    /** The ids are all of the model's, oldest first. */
    Stencil(String rows, List<String> ids, Instant madeAt, Map<String, Function<Copy, String>> computed) {
        Matcher hole = HOLE.matcher(rows);
        int end = 0;
        while (hole.find()) {
            literal(rows.substring(end, hole.start()));
            end = hole.end();
            if (hole.group("id") != null) {
                parts.add(id(hole.group(), ids.indexOf(hole.group())));
            } else if (hole.group("token") != null) {
                parts.add(copy -> copy.scattered(ids.size()).substring(0, 26).toUpperCase(Locale.ROOT));
            } else if (hole.group("time") != null) {
                Duration later = Duration.between(
                        madeAt, OffsetDateTime.parse(hole.group().replace(' ', 'T')));
                long minutes = later.toMinutes();
                parts.add(
                        minutes == 0
                                ? Copy::time
                                : copy -> copy.at()
                                        .plus(minutes, ChronoUnit.MINUTES)
                                        .toString());
            } else if (hole.group("number") != null) {
                parts.add(Copy::digits);
            } else {
                parts.add(requireNonNull(computed.get(hole.group("computed"))));
            }
        }
        literal(rows.substring(end));
    }

    private void literal(String text) {
        parts.add(copy -> text);
    }

    private static Function<Copy, String> id(String id, int rank) {
        String prefix = id.substring(0, id.indexOf('_') + 1);
        boolean hash = id.length() - prefix.length() == 32;
        return hash
                ? copy -> prefix + copy.scattered(rank)
                : copy -> prefix + copy.stamp() + (1000 + copy.series() * 100 + rank) + copy.digits();
    }

    void print(Copy copy, StringBuilder rows) {
        for (Function<Copy, String> part : parts) {
            rows.append(part.apply(copy));
        }
    }
}
