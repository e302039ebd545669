package dev.wasl.server.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.statement.StatementFormat.DateOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates and times. One without an offset is in the statement's zone, and a date alone is its noon. */
final class Times {
    private static final Pattern WRITTEN = Pattern.compile(
            "(?i)(?<date>.{6,40}?)(?:(?:T|[,،]? +(?:at |- )?)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,]\\d+)?)?"
                    + " ?(?<half>[ap]\\.?m\\.?|ص|م)? ?(?<offset>Z|(?:UTC|GMT)?[+-]\\d\\d(?::?\\d\\d)?|UTC|GMT)?)?");
    private static final Pattern NUMBER = Pattern.compile("(\\d{5}([.,]\\d{1,20})?)|\\d{10}|\\d{13}");
    private static final Pattern DAY_AND_MONTH = Pattern.compile("(\\d{1,2})[-/.](\\d{1,2})[-/.]\\d\\d");
    private static final Pattern PART = Pattern.compile("(\\d+)(?:st|nd|rd|th)?|[\\p{L}\\p{M}]+");
    private static final Map<String, Integer> MONTHS = months();
    private static final Pattern WEEKDAY = Pattern.compile("(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*");

    private final ZoneId zone;
    private final LocalDate epoch;
    private final Optional<DateOrder> order;
    private final Supplier<Optional<DateOrder>> orderOfTheFile;
    private boolean asked;
    private Optional<DateOrder> shown = Optional.empty();

    /** Nearly every row has the date of the row before. */
    private Map.Entry<String, LocalDate> last = Map.entry("", LocalDate.EPOCH);

    /** The order that the file shows is asked for once, when a date could be read in two ways. */
    Times(ZoneId zone, LocalDate epoch, Optional<DateOrder> order, Supplier<Optional<DateOrder>> orderOfTheFile) {
        this.orderOfTheFile = orderOfTheFile;
        this.zone = zone;
        this.epoch = epoch;
        this.order = order;
    }

    /** The order that a date proves its file to use. */
    static Optional<DateOrder> orderShownBy(Cell cell) {
        Matcher numbers = DAY_AND_MONTH.matcher(cell.text());
        if (!numbers.lookingAt()
                || (Integer.parseInt(numbers.group(1)) > 12) == (Integer.parseInt(numbers.group(2)) > 12)) {
            return Optional.empty();
        }
        return Optional.of(Integer.parseInt(numbers.group(1)) > 12 ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST);
    }

    Instant read(Cell cell) {
        if (NUMBER.matcher(cell.text()).matches()) {
            return counted(new BigDecimal(cell.text().replace(',', '.')));
        }
        Matcher written = WRITTEN.matcher(cell.text());
        if (!written.matches()) {
            throw notADate();
        }
        try {
            if (!last.getKey().equals(written.group("date"))) {
                last = Map.entry(written.group("date"), date(written.group("date")));
            }
            String offset = written.group("offset");
            return last.getValue()
                    .atTime(time(written))
                    .atZone(offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT)))
                    .toInstant();
        } catch (DateTimeException | NumberFormatException e) {
            throw notADate();
        }
    }

    /** A spreadsheet's days, or Unix seconds or milliseconds. */
    private Instant counted(BigDecimal count) {
        long whole = count.longValue();
        if (whole > 99_999) {
            return whole > 9_999_999_999L ? Instant.ofEpochMilli(whole) : Instant.ofEpochSecond(whole);
        }
        if (count.stripTrailingZeros().scale() <= 0) {
            return epoch.plusDays(whole).atTime(LocalTime.NOON).atZone(zone).toInstant();
        }
        long seconds = count.multiply(BigDecimal.valueOf(86_400))
                .setScale(0, RoundingMode.HALF_UP)
                .longValue();
        return epoch.atStartOfDay().plusSeconds(seconds).atZone(zone).toInstant();
    }

    private static LocalTime time(Matcher written) {
        if (written.group("hour") == null) {
            return LocalTime.NOON;
        }
        int hour = Integer.parseInt(written.group("hour"));
        String half = written.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + ("pPم".indexOf(half.charAt(0)) >= 0 ? 12 : 0);
        }
        return LocalTime.of(
                hour,
                Integer.parseInt(written.group("minute")),
                Integer.parseInt(requireNonNullElse(written.group("second"), "0")));
    }

    private LocalDate date(String text) {
        List<String> numbers = new ArrayList<>();
        Integer month = null;
        for (Matcher part = PART.matcher(text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3")); part.find(); ) {
            if (part.group(1) != null) {
                numbers.add(part.group(1));
            } else if (month == null && MONTHS.containsKey(HeaderText.key(part.group()))) {
                month = MONTHS.get(HeaderText.key(part.group()));
            } else if (!WEEKDAY.matcher(part.group()).matches()) {
                throw notADate();
            }
        }
        if (numbers.size() != (month == null ? 3 : 2)) {
            throw notADate();
        }
        int first = Integer.parseInt(numbers.get(0));
        int second = Integer.parseInt(numbers.get(1));
        int end = Integer.parseInt(numbers.get(numbers.size() - 1));
        if (numbers.get(0).length() == 4) {
            return LocalDate.of(first, month == null ? second : month, end);
        }
        int year = end < 100 ? 2000 + end : end;
        if (month != null) {
            return LocalDate.of(year, month, first);
        }
        return orderOf(first, second) == DateOrder.DAY_FIRST
                ? LocalDate.of(year, second, first)
                : LocalDate.of(year, first, second);
    }

    private DateOrder orderOf(int first, int second) {
        if (order.isEmpty() && first <= 12 && second <= 12 && first != second) {
            if (!asked) {
                shown = orderOfTheFile.get();
                asked = true;
            }
            return shown.orElseThrow(() -> new Cell.Unreadable(
                    "date_order",
                    "is ambiguous: the day or the month could be first. Write it as YYYY-MM-DD, "
                            + "or set statement.date_order to day_first or month_first"));
        }
        return order.orElse(second > 12 ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST);
    }

    private static Cell.Unreadable notADate() {
        return new Cell.Unreadable("date", "is not a date such as 2027-01-31 or 2027-01-31 14:30:00");
    }

    private static Map<String, Integer> months() {
        Map<String, Integer> months = new HashMap<>(Map.of("sept", 9));
        for (Month month : Month.values()) {
            for (Locale locale : List.of(Locale.ENGLISH, Locale.forLanguageTag("ar-EG"))) {
                months.put(HeaderText.key(month.getDisplayName(TextStyle.FULL, locale)), month.getValue());
                months.put(HeaderText.key(month.getDisplayName(TextStyle.SHORT, locale)), month.getValue());
            }
        }
        return Map.copyOf(months);
    }
}
