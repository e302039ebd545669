package dev.wasl.server.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the rows below one header into lines. */
final class RowReader {
    private static final Pattern TOTAL = Pattern.compile("(grand|sub|net)?(total|sum|(ال)?(اجمالي|مجموع)).*");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+|\\d[.,]\\d+[eE]\\d+");
    private static final Pattern SHOWN_AS_A_NUMBER = Pattern.compile("(\\d+|\\d{1,3}(?:[,. ]\\d{3})+)(?:[.,]00?)?");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("'(.*)|=?\"(.*)\"");
    private static final int MAX_SPELLINGS = 100;
    private static final Set<String> NOTHING = Set.of("", "-", "—", "n/a", "null");

    private final Header header;
    private final StatementFormat format;
    private final Amounts amounts;
    private final Times times;
    private final Map<String, Optional<Reports.Kind>> types;
    private final Map<String, Optional<Reports.Kind>> typesAsWritten = new HashMap<>();

    RowReader(Header header, StatementFormat format, Amounts amounts, ZoneId zone) {
        this.header = header;
        this.format = format;
        this.amounts = amounts;
        this.times = new Times(format.timezone().orElse(zone), header.table().epoch(), format.dateOrder());
        this.types = format.typesByWord();
    }

    /** Empty for a row that is no movement of money. */
    Optional<Reports.Line> read(Table.Row row) {
        if (typesAsWritten.size() > MAX_SPELLINGS) {
            typesAsWritten.clear();
        }
        if (!typesAsWritten.containsKey(header.cell(row, Column.TYPE).text()) && isDecoration(row)) {
            return Optional.empty();
        }
        return read(row, Column.TYPE, cell -> typesAsWritten.computeIfAbsent(cell.text(), this::type))
                .map(type -> line(row, type));
    }

    private Reports.Line line(Table.Row row, Reports.Kind type) {
        int width = header.row().cells().size();
        if (header.table().isSeparated()
                && row.cells().size() > width
                && !row.cells().stream().skip(width).allMatch(Cell::isEmpty)) {
            throw new InvalidField(
                    "file",
                    "has more cells in " + header.table().place(row.number())
                            + " than in its header; a value that holds the separator needs quotes");
        }
        String id = read(row, Column.TRANSACTION_ID, RowReader::id);
        Currency currency = read(
                row,
                Column.CURRENCY,
                cell -> format.currency().filter(any -> cell.isEmpty()).orElseGet(() -> Amounts.currency(cell)));
        return new Reports.Line(
                type,
                id,
                type == Reports.Kind.CHARGE
                        ? id
                        : optional(row, Column.CHARGE_ID, RowReader::id).orElse(id),
                optional(row, Column.REFERENCE, RowReader::id).map(List::of).orElse(List.of()),
                read(row, Column.AMOUNT, cell -> amount(cell, type, currency)),
                optional(row, Column.FEE, cell -> fee(cell, type, currency)).orElse(null),
                read(row, Column.DATE, times::read));
    }

    /** An empty row, a line of prose, a totals row, or the header again. */
    private boolean isDecoration(Table.Row row) {
        List<String> filled = row.cells().stream()
                .map(Cell::text)
                .filter(text -> !HeaderText.key(text).isEmpty())
                .toList();
        String type = header.cell(row, Column.TYPE).text();
        if (types.containsKey(HeaderText.key(type))) {
            return false;
        }
        boolean undated = header.cell(row, Column.DATE).isEmpty();
        return filled.isEmpty()
                || (undated
                        && header.cell(row, Column.AMOUNT).isEmpty()
                        && filled.get(0).contains(" "))
                || (undated
                        && type.isEmpty()
                        && header.cell(row, Column.TRANSACTION_ID).isEmpty())
                || TOTAL.matcher(HeaderText.key(filled.get(0))).matches()
                || type.equals(header.cell(header.row(), Column.TYPE).text());
    }

    private Optional<Reports.Kind> type(String word) {
        String key = HeaderText.key(word);
        if (!types.containsKey(key)) {
            throw new Cell.Unreadable(
                    "is not charge, refund or chargeback; other words are named under statement.types");
        }
        return types.get(key);
    }

    private static String id(Cell cell) {
        Matcher kept = KEPT_AS_TEXT.matcher(cell.text());
        String text = kept.matches() ? requireNonNullElse(kept.group(1), kept.group(2)) : cell.text();
        if (cell.number() == null ? ROUNDED.matcher(text).matches() : text.length() > Cell.DIGITS) {
            throw new Cell.Unreadable(
                    "was rounded by a spreadsheet, so its digits are lost; export it again with this column as text");
        }
        if (text.isEmpty() || text.length() > 255 || text.chars().anyMatch(Character::isISOControl)) {
            throw new Cell.Unreadable("must be 1 to 255 printable characters");
        }
        Matcher number = SHOWN_AS_A_NUMBER.matcher(text);
        return number.matches() && text.chars().anyMatch(each -> each < '0')
                ? number.group(1).replaceAll("\\D", "")
                : text;
    }

    private Money amount(Cell cell, Reports.Kind type, Currency currency) {
        BigDecimal amount = amounts.read(cell, currency);
        if (amount.signum() == 0 || (amount.signum() < 0 && type == Reports.Kind.CHARGE)) {
            throw new Cell.Unreadable(amount.signum() == 0 ? "is zero" : "is negative, but the row is a charge");
        }
        return money(amount, currency);
    }

    private Money fee(Cell cell, Reports.Kind type, Currency currency) {
        BigDecimal fee = amounts.read(cell, currency);
        if (fee.signum() < 0 && type != Reports.Kind.CHARGE) {
            throw new Cell.Unreadable(
                    "could be a fee that was kept or one that was given back; write a kept fee without its sign");
        }
        return money(fee, currency);
    }

    private static Money money(BigDecimal amount, Currency currency) {
        try {
            return Money.ofMajor(amount.abs(), currency.getCurrencyCode());
        } catch (Malformed e) {
            throw new Cell.Unreadable("is too large, or has more than the " + currency.getDefaultFractionDigits()
                    + " decimals of " + currency);
        }
    }

    private <T> Optional<T> optional(Table.Row row, Column column, Function<Cell, T> reader) {
        return NOTHING.contains(header.cell(row, column).text().toLowerCase(Locale.ROOT))
                ? Optional.empty()
                : Optional.of(read(row, column, reader));
    }

    private <T> T read(Table.Row row, Column column, Function<Cell, T> reader) {
        Cell cell = header.cell(row, column);
        try {
            return reader.apply(cell);
        } catch (Cell.Unreadable e) {
            throw new InvalidField(
                    "file",
                    "cannot be read at " + header.table().place(row.number()) + ": " + EnumNames.of(column)
                            + (cell.isEmpty()
                                    ? " is empty"
                                    : " \"" + Excerpt.of(cell.text()) + "\" " + e.getMessage()));
        }
    }
}
