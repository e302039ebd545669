package dev.wasl.server.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the cells of the rows below one header. A cell that cannot be read refuses the file. */
final class RowCells {
    private static final Pattern TOTAL =
            Pattern.compile("(grand|sub|net|opening|closing)?(total|sum|balance|(ال)?(اجمالي|مجموع|رصيد)).*");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+|\\d[.,]\\d+[eE]\\d+");
    private static final Pattern SHOWN_AS_A_NUMBER = Pattern.compile("(\\d+|\\d{1,3}(?:[,. ]\\d{3})+)(?:[.,]00?)?");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("'(.*)|=?\"(.*)\"");
    private static final Set<String> NOTHING = Set.of("", "-", "—", "n/a", "null");

    private final Header header;
    private final Amounts amounts;
    private final Times times;

    RowCells(Header header, ZoneId zone) {
        StatementFormat format = header.format();
        this.header = header;
        this.amounts = new Amounts(() -> format.decimalMark()
                .or(() -> header.shownByAll(Amounts::markShownBy, Column.AMOUNT, Column.FEE, Column.NET)));
        this.times = new Times(
                format.timezone().orElse(zone),
                header.table().epoch(),
                format.dateOrder(),
                () -> header.shownByAll(Times::orderShownBy, Column.DATE, Column.PAYOUT_DATE));
    }

    /** An empty row, a line of prose, a totals row, or the header again. */
    boolean isDecoration(Table.Row row) {
        String first = row.cells().stream()
                .map(cell -> cell.text())
                .filter(text -> !HeaderText.key(text).isEmpty())
                .findFirst()
                .orElse("");
        String date = header.cell(row, Column.DATE).text();
        boolean undated = date.chars().noneMatch(Character::isDigit);
        boolean unnamed = header.cell(row, Column.TRANSACTION_ID).isEmpty();
        boolean typed = header.has(Column.TYPE) && !header.format().isOfBank();
        return first.isEmpty()
                || (undated && header.cell(row, Column.AMOUNT).isEmpty() && first.contains(" "))
                || (date.isEmpty()
                        && unnamed
                        && header.cell(row, Column.TYPE).isEmpty()
                        && !header.format().isOfBank())
                || ((typed || undated || (unnamed && header.has(Column.TRANSACTION_ID)))
                        && TOTAL.matcher(HeaderText.key(first)).matches())
                || date.equals(header.cell(header.row(), Column.DATE).text());
    }

    void requireNoExtraCells(Table.Row row) {
        int width = header.row().cells().size();
        if (header.table().isSeparated()
                && row.cells().size() > width
                && !row.cells().stream().skip(width).allMatch(Cell::isEmpty)) {
            throw header.table()
                    .at(row.number())
                    .then(FileProblem.of("extra_cells"))
                    .refusal("has more cells in " + header.table().place(row.number())
                            + " than in its header; a value that holds the separator needs quotes");
        }
    }

    Instant time(Table.Row row, Column column) {
        return read(row, column, times::read);
    }

    /** The format's stands in for an empty cell. */
    Currency currency(Table.Row row, Supplier<Optional<Currency>> otherwise) {
        return read(
                row,
                Column.CURRENCY,
                cell -> (cell.isEmpty() ? header.format().currency().or(otherwise) : Optional.<Currency>empty())
                        .orElseGet(() -> Amounts.currency(cell)));
    }

    /** In minor units, with its sign. */
    long minor(Cell cell, Currency currency) {
        BigDecimal amount = amounts.read(cell, currency);
        try {
            return amount.signum()
                    * Money.ofMajor(amount.abs(), currency.getCurrencyCode()).minor();
        } catch (Malformed e) {
            throw new Cell.Unreadable(
                    "decimals",
                    "is too large, or has more than the " + currency.getDefaultFractionDigits() + " decimals of "
                            + currency);
        }
    }

    Optional<Long> minor(Table.Row row, Column column, Currency currency) {
        return optional(row, column, cell -> minor(cell, currency));
    }

    static String id(Cell cell) {
        Matcher kept = KEPT_AS_TEXT.matcher(cell.text());
        String text = kept.matches() ? requireNonNullElse(kept.group(1), kept.group(2)) : cell.text();
        if (cell.number() == null ? ROUNDED.matcher(text).matches() : text.length() > Cell.DIGITS) {
            throw new Cell.Unreadable(
                    "rounded",
                    "was rounded by a spreadsheet, so its digits are lost; export it again with this column as text");
        }
        if (text.isEmpty() || text.length() > 255 || text.chars().anyMatch(Character::isISOControl)) {
            throw new Cell.Unreadable("id", "must be 1 to 255 printable characters");
        }
        Matcher number = SHOWN_AS_A_NUMBER.matcher(text);
        return number.matches() && text.chars().anyMatch(each -> each < '0')
                ? number.group(1).replaceAll("\\D", "")
                : text;
    }

    <T> Optional<T> optional(Table.Row row, Column column, Function<Cell, T> reader) {
        return NOTHING.contains(header.cell(row, column).text().toLowerCase(Locale.ROOT))
                ? Optional.empty()
                : Optional.of(read(row, column, reader));
    }

    <T> T read(Table.Row row, Column column, Function<Cell, T> reader) {
        Cell cell = header.cell(row, column);
        try {
            return reader.apply(cell);
        } catch (Cell.Unreadable e) {
            throw refusal(row, column, e);
        }
    }

    InvalidField refusal(Table.Row row, Column column, Cell.Unreadable why) {
        Cell cell = header.cell(row, column);
        String name = Excerpt.of(header.cell(header.row(), column).text());
        String text = Excerpt.of(cell.text());
        return header.table()
                .at(row.number())
                .then(
                        cell.isEmpty()
                                ? FileProblem.of("empty_cell", name)
                                : FileProblem.of("cell", name, text).then(FileProblem.of(why.key())))
                .refusal("cannot be read at " + header.table().place(row.number()) + ": " + EnumNames.of(column)
                        + (cell.isEmpty() ? " is empty" : " \"" + text + "\" " + why.getMessage()));
    }
}
