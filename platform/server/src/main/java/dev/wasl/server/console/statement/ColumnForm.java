package dev.wasl.server.console.statement;

import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.reconciliation.SavedLayouts;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Hashes;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.statement.Column;
import dev.wasl.server.statement.Preview;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.spi.call.Reports;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The form on which an operator says what a file's columns hold.
 *
 * @param chosen each offered column's header, or empty text: as it was sent, and at first as guessed
 * @param meanings of the words in the type column, in their order, in the same way
 */
public record ColumnForm(
        ConsoleRequest request,
        Preview preview,
        StatementFormat base,
        Map<Column, String> chosen,
        List<String> meanings) {
    public static final List<String> MEANINGS = Stream.concat(
                    Stream.of(Reports.Kind.values()).map(EnumNames::of), Stream.of(StatementFormat.IGNORE))
            .toList();

    private static final List<Column> OF_A_BANK =
            List.of(Column.DATE, Column.AMOUNT, Column.DESCRIPTION, Column.CURRENCY, Column.TYPE);
    private static final List<Column> OF_A_GATEWAY = List.of(
            Column.TRANSACTION_ID,
            Column.DATE,
            Column.AMOUNT,
            Column.CURRENCY,
            Column.TYPE,
            Column.FEE,
            Column.TAX,
            Column.REFUND_AMOUNT,
            Column.CHARGE_ID,
            Column.PAYOUT_ID,
            Column.PAYOUT_DATE);

    static ColumnForm of(
            ConsoleRequest request, boolean bank, Path file, StatementFormat base, List<StatementFormat> known) {
        boolean sent = request.given("key").isPresent();
        Preview start = Preview.of(file, base, "");
        Map<Column, String> chosen = new LinkedHashMap<>();
        for (Column column : bank ? OF_A_BANK : OF_A_GATEWAY) {
            chosen.put(
                    column,
                    sent
                            ? request.given(fieldOf(column))
                                    .filter(start.header()::contains)
                                    .orElse("")
                            : start.guess(column, known));
        }
        Preview preview = bank ? start : Preview.of(file, base, chosen.getOrDefault(Column.TYPE, ""));
        List<String> meanings = preview.typeWords().stream()
                .map(word -> request.given(fieldOf(word))
                        .filter(MEANINGS::contains)
                        .or(() -> known.stream()
                                .flatMap(format -> format.meaningOf(word).stream())
                                .findFirst())
                        .orElse(""))
                .toList();
        return new ColumnForm(request, preview, base, chosen, meanings);
    }

    public static String fieldOf(Column column) {
        return "column_" + EnumNames.of(column);
    }

    /** By the word and not by its place, since choosing another type column changes the words. */
    public static String fieldOf(String word) {
        return "type_" + Hashes.fingerprint(word);
    }

    public static boolean isRequired(Column column) {
        return column == Column.TRANSACTION_ID || column == Column.DATE || column == Column.AMOUNT;
    }

    SavedLayouts.Layout layout() {
        Map<String, String> columns = new LinkedHashMap<>();
        chosen.forEach((column, header) -> {
            if (!header.isEmpty()) {
                columns.put(EnumNames.of(column), header);
            } else if (isRequired(column)) {
                throw FileProblem.of("choose_required").refusal("needs a column for " + EnumNames.of(column));
            }
        });
        String currency = request.given("fixed_currency")
                .map(code -> request.currency("fixed_currency").getCurrencyCode())
                .orElse(null);
        if (currency == null
                && chosen.containsKey(Column.TRANSACTION_ID)
                && !columns.containsKey(EnumNames.of(Column.CURRENCY))
                && base.currency().isEmpty()) {
            throw FileProblem.of("no_currency").refusal("names no currency");
        }
        if (meanings.contains("")) {
            throw FileProblem.of("choose_types").refusal("has types that are not explained");
        }
        Map<String, String> types = new LinkedHashMap<>();
        IntStream.range(0, meanings.size())
                .forEach(i -> types.put(preview.typeWords().get(i), meanings.get(i)));
        return new SavedLayouts.Layout(
                preview.header(),
                columns,
                types,
                currency,
                request.given("date_order").orElse(null),
                request.given("decimal_mark").orElse(null));
    }
}
