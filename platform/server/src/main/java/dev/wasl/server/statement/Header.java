package dev.wasl.server.statement;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The row that names the columns. It may stand below a title, so the best of the first rows is taken. */
record Header(
        Table table,
        Table.Row row,
        StatementFormat format,
        Map<Column, List<Integer>> positions,
        List<String> missing) {
    static final int SEARCHED_ROWS = 100;

    /** Where a header could be. */
    static List<Table.Row> firstRowsOf(Table table) throws IOException {
        List<Table.Row> first = new ArrayList<>();
        try (Stream<Table.Row> rows = table.rows()) {
            rows.limit(SEARCHED_ROWS).forEach(first::add);
        } catch (CsvParseException tooLong) {
            // Under the wrong separator, a quote can seem to open a cell that never ends.
            if (first.isEmpty()) {
                throw tooLong;
            }
        }
        return first;
    }

    /** For each format, the first of the rows that lacks least. Empty if the table is. */
    static List<Header> bestIn(Table table, List<StatementFormat> formats) throws IOException {
        Header[] best = new Header[formats.size()];
        for (Table.Row row : firstRowsOf(table)) {
            Map<String, List<Integer>> places = IntStream.range(0, row.cells().size())
                    .boxed()
                    .collect(Collectors.groupingBy(
                            place -> HeaderText.key(row.at(place).text())));
            for (int i = 0; i < best.length; i++) {
                Header next = of(table, row, places, formats.get(i));
                best[i] = best[i] == null || next.missing.size() < best[i].missing.size() ? next : best[i];
            }
            if (Stream.of(best).anyMatch(Header::isComplete)) {
                break;
            }
        }
        return Stream.of(best).filter(Objects::nonNull).toList();
    }

    private static Header of(Table table, Table.Row row, Map<String, List<Integer>> places, StatementFormat format) {
        Map<Column, List<Integer>> positions = new EnumMap<>(Column.class);
        List<String> missing = new ArrayList<>();
        for (Column column : Column.values()) {
            List<Integer> found = format.headersOf(column).stream()
                    .flatMap(name -> places.getOrDefault(HeaderText.key(name), List.of()).stream())
                    .distinct()
                    .toList();
            if (!found.isEmpty()) {
                positions.put(column, found);
            } else if (format.requires(column)) {
                missing.add(format.headersOf(column).stream().findFirst().orElse(EnumNames.of(column)));
            }
        }
        format.recognisedBy().stream()
                .filter(name -> !places.containsKey(HeaderText.key(name)) && !missing.contains(name))
                .forEach(missing::add);
        return new Header(table, row, format, positions, missing);
    }

    boolean isComplete() {
        return missing.isEmpty();
    }

    /** Whether it is meant for a statement's header, whole or not. */
    boolean isLikely() {
        return isComplete() || (positions.size() >= 3 && has(Column.TRANSACTION_ID));
    }

    boolean has(Column column) {
        return positions.containsKey(column);
    }

    void requireUsable() {
        String place = table.place(row.number());
        if (!isComplete()) {
            String seen = row.cells().stream().map(Cell::text).collect(Collectors.joining(", "));
            String lack =
                    "has no column " + String.join(", ", missing) + "; " + place + " has: " + Excerpt.of(seen) + ". ";
            throw isGarbled(seen)
                    ? FileProblem.of("encoding")
                            .refusal(lack + "It is not " + format.encoding()
                                    + " text: save it as UTF-8, or set statement.encoding")
                    : FileProblem.of(FileProblem.UNKNOWN_COLUMNS)
                            .refusal(
                                    lack
                                            + (format.isOfBank()
                                                    ? "Upload it once in the console to choose its columns"
                                                    : "Name other headers under statement.columns, or upload it once in the console to choose them"));
        }
        positions.forEach((column, found) -> {
            // A layout may name several headers in order of preference, but not even it can choose between twins.
            long names = found.stream()
                    .map(at -> HeaderText.key(row.at(at).text()))
                    .distinct()
                    .count();
            if (found.size() > (format.layout().isPresent() ? names : 1) && column != Column.DESCRIPTION) {
                throw FileProblem.of("twice", Excerpt.of(row.at(found.get(0)).text()))
                        .refusal("has " + found.size() + " columns for " + EnumNames.of(column) + " in " + place
                                + "; remove one, or choose under statement.columns");
            }
        });
    }

    static boolean isGarbled(String text) {
        return text.contains("\uFFFD") || text.contains("\0");
    }

    /** Of several, the first that is filled. */
    Cell cell(Table.Row from, Column column) {
        for (int place : positions.getOrDefault(column, List.of())) {
            if (!from.at(place).isEmpty()) {
                return from.at(place);
            }
        }
        return Cell.EMPTY;
    }

    Stream<Cell> cells(Table.Row from, Column column) {
        return positions.getOrDefault(column, List.of()).stream().map(from::at);
    }

    /** The rows below it. Close the stream. */
    Stream<Table.Row> body() throws IOException {
        return table.rows().filter(each -> each.number() > row.number());
    }

    /** Empty unless all the cells of these columns that show something show the same. */
    <T> Optional<T> shownByAll(Function<Cell, Optional<T>> shown, Column... columns) {
        try (Stream<Table.Row> rows = body()) {
            Set<T> all = rows.flatMap(each -> Stream.of(columns).flatMap(column -> cells(each, column)))
                    .flatMap(cell -> shown.apply(cell).stream())
                    .collect(Collectors.toSet());
            return all.size() == 1 ? all.stream().findAny() : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
