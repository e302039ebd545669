package dev.wasl.server.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.call.Reports;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How one gateway writes its statements.
 *
 * @param columns the headers that replace a column's usual ones
 * @param types the words for each type, besides the usual ones
 * @param ignored the types of rows that are no charge, refund or chargeback
 * @param currency for a file that has no such column
 * @param timezone of times that have no offset, if it is not the merchant's
 * @param encoding of a CSV file that has no byte order mark
 */
public record StatementFormat(
        Map<Column, List<String>> columns,
        Map<Reports.Kind, List<String>> types,
        List<String> ignored,
        Optional<Currency> currency,
        Optional<DateOrder> dateOrder,
        Optional<DecimalMark> decimalMark,
        Optional<ZoneId> timezone,
        Charset encoding) {

    public static final StatementFormat PLAIN = new StatementFormat(
            Map.of(),
            Map.of(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            UTF_8);

    private static final Map<Reports.Kind, List<String>> DEFAULT_TYPES = Map.of(
            Reports.Kind.CHARGE, List.of("charge", "دفع", "تحصيل"),
            Reports.Kind.REFUND, List.of("refund", "استرداد", "استرجاع"),
            Reports.Kind.CHARGEBACK, List.of("chargeback", "اعتراض"));

    public enum DateOrder {
        DAY_FIRST,
        MONTH_FIRST
    }

    public enum DecimalMark {
        POINT,
        COMMA
    }

    List<String> headersOf(Column column) {
        return columns.getOrDefault(column, column.usualHeaders());
    }

    boolean requires(Column column) {
        return columns.containsKey(column)
                || (column.isRequired() && !(column == Column.CURRENCY && currency.isPresent()));
    }

    /** By {@link HeaderText#key}. An ignored word has no type. */
    Map<String, Optional<Reports.Kind>> typesByWord() {
        Map<String, Optional<Reports.Kind>> byWord = new HashMap<>();
        for (Map<Reports.Kind, List<String>> words : List.of(DEFAULT_TYPES, types)) {
            words.forEach((type, each) -> each.forEach(word -> byWord.put(HeaderText.key(word), Optional.of(type))));
        }
        ignored.forEach(word -> byWord.put(HeaderText.key(word), Optional.empty()));
        return byWord;
    }
}
