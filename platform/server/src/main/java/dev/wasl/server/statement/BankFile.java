package dev.wasl.server.statement;

import dev.wasl.core.payouts.BankCredit;
import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.Money;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A bank's statement, of which only the money that came in matters.
 *
 * @param formats the first that fits is used
 */
public record BankFile(Path file, List<StatementFormat> formats, ZoneId zone) {
    private static final int MAX_ROWS = 100_000;

    /** A column of credits, or else one of amounts with a sign or a column that gives their direction. */
    public static final List<StatementFormat> USUAL = List.of(
            usual(
                    "credit",
                    "credits",
                    "credit amount",
                    "deposit",
                    "deposits",
                    "money in",
                    "paid in",
                    "دائن",
                    "الدائن",
                    "إيداع",
                    "الإيداعات"),
            usual("amount", "transaction amount", "المبلغ", "القيمة"));

    private static final Pattern MARKED = Pattern.compile("(?i)(.*\\d) ?(cr|dr)\\.?");
    private static final Set<String> DEBITS = Stream.of("d", "db", "dr", "debit", "withdrawal", "مدين", "سحب")
            .map(HeaderText::key)
            .collect(Collectors.toSet());

    /** @param currency for a file that names none */
    public List<BankCredit> credits(Optional<Currency> currency) {
        List<BankCredit> credits = new ArrayList<>();
        AtomicLong rows = new AtomicLong();
        new TableFile(file, formats.get(0).encoding()).forEachRow(formats, MAX_ROWS, header -> {
            if (!header.has(Column.CURRENCY)
                    && header.format().currency().or(() -> currency).isEmpty()) {
                throw FileProblem.of("no_currency").refusal("names no currency; give currency");
            }
            RowCells cells = new RowCells(header, zone);
            return row -> {
                if (!cells.isDecoration(row)) {
                    rows.incrementAndGet();
                    credit(header, cells, row, currency).ifPresent(credits::add);
                }
            };
        });
        if (rows.get() == 0) {
            throw TableFile.withoutRows();
        }
        return credits;
    }

    private Optional<BankCredit> credit(Header header, RowCells cells, Table.Row row, Optional<Currency> otherwise) {
        cells.requireNoExtraCells(row);
        if (header.cell(row, Column.AMOUNT).isEmpty()
                || header.cells(row, Column.TYPE).anyMatch(cell -> DEBITS.contains(HeaderText.key(cell.text())))) {
            return Optional.empty();
        }
        Currency currency = cells.currency(row, () -> otherwise);
        return cells.optional(row, Column.AMOUNT, cell -> minor(cells, cell, currency))
                .filter(minor -> minor > 0)
                .map(minor -> new BankCredit(
                        LocalDate.ofInstant(cells.time(row, Column.DATE), zone),
                        new Money(minor, currency),
                        Excerpt.of(
                                header.cells(row, Column.DESCRIPTION)
                                        .map(Cell::text)
                                        .filter(text -> !text.isEmpty())
                                        .collect(Collectors.joining(" ")),
                                500)));
    }

    /** A bank may write the direction after the number. */
    private static long minor(RowCells cells, Cell cell, Currency currency) {
        Matcher marked = MARKED.matcher(cell.text());
        return marked.matches()
                ? (marked.group(2).equalsIgnoreCase("cr") ? 1 : -1)
                        * Math.abs(cells.minor(Cell.of(marked.group(1)), currency))
                : cells.minor(cell, currency);
    }

    private static StatementFormat usual(String... amount) {
        return StatementFormat.of(
                Map.of(
                        Column.AMOUNT, List.of(amount),
                        Column.DATE,
                                List.of(
                                        "date",
                                        "transaction date",
                                        "booking date",
                                        "posting date",
                                        "value date",
                                        "التاريخ",
                                        "تاريخ العملية",
                                        "تاريخ المعاملة",
                                        "تاريخ القيمة"),
                        Column.TYPE,
                                List.of(
                                        "dr/cr",
                                        "cr/dr",
                                        "debit/credit",
                                        "credit/debit",
                                        "type",
                                        "transaction type",
                                        "النوع"),
                        Column.CURRENCY, List.of("currency", "العملة"),
                        Column.DESCRIPTION,
                                List.of(
                                        "description",
                                        "details",
                                        "narrative",
                                        "memo",
                                        "reference",
                                        "البيان",
                                        "الوصف",
                                        "التفاصيل",
                                        "المرجع")),
                Optional.of(new StatementFormat.Layout(null, List.of(), true, true)));
    }
}
