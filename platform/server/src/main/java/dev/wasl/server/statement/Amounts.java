package dev.wasl.server.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.statement.StatementFormat.DecimalMark;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads amounts in major units, with either decimal mark, grouped digits, a sign and the currency's name. */
final class Amounts {
    private static final Pattern PLAIN = Pattern.compile("\\d{1,15}(\\.\\d{1,2})?");
    private static final Pattern WRITTEN =
            Pattern.compile("([^\\d]{0,16}?)([.,]?\\d(?:[\\d.,٫٬'’ ]{0,40}\\d)?)([^\\d]{0,16})");
    private static final Pattern TWO_READINGS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT =
            Pattern.compile("(\\d*|[1-9]\\d{0,2}(?:[,٬'’ ]\\d{2,3})*[,٬'’ ]\\d{3})(?:[.٫](\\d+))?");
    private static final Pattern WITH_COMMA = Pattern.compile("(\\d*|[1-9]\\d{0,2}(?:[.'’ ]\\d{3})+)(?:,(\\d+))?");
    private static final Pattern SIGNS = Pattern.compile("[-+() ']");
    private static final Map<String, Set<String>> LOCAL_NAMES = Map.of(
            "EGP",
            Set.of("le", "e", "جم", "جنيه", "جنيهمصري"),
            "SAR",
            Set.of("sr", "رس"),
            "AED",
            Set.of("دا"),
            "USD",
            Set.of("us"));

    private final Supplier<Optional<DecimalMark>> markOfTheFile;
    private boolean asked;
    private Optional<DecimalMark> mark = Optional.empty();

    /** The file's mark is asked for once, when an amount could be read in two ways. */
    Amounts(Supplier<Optional<DecimalMark>> markOfTheFile) {
        this.markOfTheFile = markOfTheFile;
    }

    /** The mark that an amount proves its file to use. */
    static Optional<DecimalMark> markShownBy(Cell cell) {
        Matcher written = WRITTEN.matcher(cell.text());
        if (cell.number() != null || !written.matches()) {
            return Optional.empty();
        }
        boolean point = WITH_POINT.matcher(written.group(2)).matches();
        boolean comma = WITH_COMMA.matcher(written.group(2)).matches();
        return point == comma ? Optional.empty() : Optional.of(point ? DecimalMark.POINT : DecimalMark.COMMA);
    }

    /** A code in either case, or a local name that only one currency has. */
    static Currency currency(Cell cell) {
        try {
            return Money.of(0, cell.text()).currency();
        } catch (Malformed e) {
            String key = HeaderText.key(cell.text());
            return LOCAL_NAMES.entrySet().stream()
                    .filter(names -> key.length() > 1 && names.getValue().contains(key))
                    .map(names -> Currency.getInstance(names.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new Cell.Unreadable("currency", "is not a currency code such as EGP"));
        }
    }

    /** With its sign. */
    BigDecimal read(Cell cell, Currency currency) {
        if (cell.number() != null) {
            return cell.number();
        }
        if (PLAIN.matcher(cell.text()).matches()) {
            return new BigDecimal(cell.text());
        }
        Matcher written = WRITTEN.matcher(cell.text());
        if (!written.matches()) {
            throw new Cell.Unreadable("number", "is not a number");
        }
        String around = written.group(1) + written.group(3);
        requireNameOf(currency, SIGNS.matcher(around).replaceAll(""));
        // The point of "L.E.150" or "ج.م.150" belongs to the name.
        String digits =
                written.group(1).matches(".*\\p{L}") ? written.group(2).replaceFirst("^\\.", "") : written.group(2);
        boolean comma = (TWO_READINGS.matcher(digits).matches()
                ? markFor(digits, currency) == DecimalMark.COMMA
                : !WITH_POINT.matcher(digits).matches());
        Matcher parts = (comma ? WITH_COMMA : WITH_POINT).matcher(digits);
        if (!parts.matches()) {
            throw new Cell.Unreadable("number", "is not a number");
        }
        BigDecimal amount = Cell.of(new BigDecimal(
                        "0" + parts.group(1).replaceAll("\\D", "") + "." + requireNonNullElse(parts.group(2), "0")))
                .number();
        if (amount == null) {
            throw new Cell.Unreadable("number", "is not an amount");
        }
        return around.contains("-") || around.contains("(") ? amount.negate() : amount;
    }

    private DecimalMark markFor(String digits, Currency currency) {
        // 1.250 dinars and 1,250 yen are the plain form.
        boolean plain = currency.getDefaultFractionDigits() == (digits.contains(".") ? 3 : 0);
        if (!asked) {
            mark = markOfTheFile.get();
            asked = true;
        }
        return mark.or(() -> plain ? Optional.of(DecimalMark.POINT) : Optional.empty())
                .orElseThrow(
                        () -> new Cell.Unreadable(
                                "decimal_mark",
                                "could have decimals or thousands, and no other amount shows which; set statement.decimal_mark to point or comma"));
    }

    private static void requireNameOf(Currency currency, String name) {
        String key = HeaderText.key(name);
        boolean symbol =
                key.isEmpty() && name.chars().allMatch(each -> Character.getType(each) == Character.CURRENCY_SYMBOL);
        String code = currency.getCurrencyCode();
        if (!symbol
                && !key.equalsIgnoreCase(code)
                && !LOCAL_NAMES.getOrDefault(code, Set.of()).contains(key)) {
            throw new Cell.Unreadable("other_currency", "is not a number of " + code);
        }
    }
}
