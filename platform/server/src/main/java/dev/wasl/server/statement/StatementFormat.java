package dev.wasl.server.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.reconciliation.SavedLayouts;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.StatementLayout;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
        Charset encoding,
        Optional<Layout> layout) {
    /**
     * For a format that describes one kind of file in full, so that no usual header applies.
     *
     * @param name null unless a plugin describes it
     * @param recognisedBy headers that the file must have
     * @param signed whether money that leaves the account is negative
     */
    public record Layout(@Nullable String name, List<String> recognisedBy, boolean signed, boolean ofBank) {}

    /** Stands for the type of rows that are only counted. */
    public static final String IGNORE = "ignore";

    public static final StatementFormat PLAIN = of(Map.of(), Optional.empty());

    private static final Map<Reports.Kind, List<String>> DEFAULT_TYPES = Map.of(
            Reports.Kind.CHARGE,
            List.of("charge", "دفع", "تحصيل"),
            Reports.Kind.REFUND,
            List.of("refund", "استرداد", "استرجاع"),
            Reports.Kind.CHARGEBACK,
            List.of("chargeback", "اعتراض"),
            Reports.Kind.FEE,
            List.of("fee", "رسوم"),
            Reports.Kind.FEE_REFUND,
            List.of("fee_refund"),
            Reports.Kind.PAYOUT,
            List.of("payout", "تسوية"),
            Reports.Kind.PAYOUT_FAILURE,
            List.of("payout_failure"));

    public enum DateOrder {
        DAY_FIRST,
        MONTH_FIRST
    }

    public enum DecimalMark {
        POINT,
        COMMA
    }

    /** With no types of its own, and every choice left open. */
    static StatementFormat of(Map<Column, List<String>> columns, Optional<Layout> layout) {
        return new StatementFormat(
                columns,
                Map.of(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                UTF_8,
                layout);
    }

    /** A plugin's layout. This format's words are added to it, and its choices fill what the layout leaves open. */
    public StatementFormat applyTo(StatementLayout described) {
        Map<Column, List<String>> headers = new EnumMap<>(Column.class);
        described.columns().forEach((content, names) -> headers.put(Column.valueOf(content.name()), names));
        Set<String> own = Stream.concat(types.values().stream().flatMap(List::stream), ignored.stream())
                .map(HeaderText::key)
                .collect(Collectors.toSet());
        BinaryOperator<List<String>> added = (theirs, mine) -> Stream.concat(
                        theirs.stream().filter(word -> !own.contains(HeaderText.key(word))), mine.stream())
                .toList();
        Map<Reports.Kind, List<String>> words = new EnumMap<>(Reports.Kind.class);
        for (Reports.Kind kind : Reports.Kind.values()) {
            words.put(
                    kind,
                    added.apply(described.types().getOrDefault(kind, List.of()), types.getOrDefault(kind, List.of())));
        }
        return new StatementFormat(
                headers,
                words,
                added.apply(described.ignored(), ignored),
                currency.or(described::currency),
                dateOrder.or(() -> described.isDayFirst() ? Optional.of(DateOrder.DAY_FIRST) : Optional.empty()),
                decimalMark,
                described.timezone().or(() -> timezone),
                encoding,
                Optional.of(new Layout(described.name(), described.recognisedBy(), described.isSigned(), false)));
    }

    /** An operator's choice of columns, with this format for what that leaves open. */
    public StatementFormat applyTo(SavedLayouts.Layout chosen) {
        Map<Column, List<String>> headers = new EnumMap<>(Column.class);
        chosen.columns()
                .forEach((column, header) ->
                        headers.put(EnumNames.parse(Column.class, "column", column), List.of(header)));
        Map<Reports.Kind, List<String>> words = new EnumMap<>(Reports.Kind.class);
        List<String> passedOver = new ArrayList<>();
        chosen.types()
                .forEach((word, type) -> (type.equals(IGNORE)
                                ? passedOver
                                : words.computeIfAbsent(
                                        EnumNames.parse(Reports.Kind.class, "type", type), any -> new ArrayList<>()))
                        .add(word));
        return new StatementFormat(
                headers,
                words,
                passedOver,
                Optional.ofNullable(chosen.currency()).map(Fields::currency).or(() -> currency),
                Optional.ofNullable(chosen.dateOrder())
                        .map(order -> EnumNames.parse(DateOrder.class, "date_order", order))
                        .or(() -> dateOrder),
                Optional.ofNullable(chosen.decimalMark())
                        .map(mark -> EnumNames.parse(DecimalMark.class, "decimal_mark", mark))
                        .or(() -> decimalMark),
                timezone,
                encoding,
                Optional.of(new Layout(null, chosen.header(), false, isOfBank())));
    }

    /** What this format makes of a word in the type column: a type's name, {@link #IGNORE}, or nothing. */
    public Optional<String> meaningOf(String word) {
        return Optional.ofNullable(typesByWord().get(HeaderText.key(word)))
                .map(type -> type.map(EnumNames::of).orElse(IGNORE));
    }

    List<String> headersOf(Column column) {
        return columns.getOrDefault(column, layout.isPresent() ? List.of() : column.usualHeaders());
    }

    List<String> recognisedBy() {
        return layout.map(Layout::recognisedBy).orElse(List.of());
    }

    boolean isSigned() {
        return layout.filter(Layout::signed).isPresent();
    }

    boolean isOfBank() {
        return layout.filter(Layout::ofBank).isPresent();
    }

    boolean requires(Column column) {
        return (layout.isEmpty() && columns.containsKey(column))
                || column == Column.AMOUNT
                || column == Column.DATE
                || (column == Column.TRANSACTION_ID && !isOfBank())
                || (column == Column.CURRENCY && !isOfBank() && currency.isEmpty())
                || (column == Column.TYPE
                        && layout.isEmpty()
                        && !columns.containsKey(Column.REFUND_AMOUNT)
                        && !columns.containsKey(Column.REFUNDED_TOTAL));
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
