package dev.wasl.server.statement;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The row that names the columns. It may stand below a title, so the best of the first rows is taken. */
record Header(Table table, Table.Row row, Map<Column, List<Integer>> positions, List<Column> missing) {
    private static final int SEARCHED_ROWS = 100;

    static Optional<Header> bestIn(Table table, StatementFormat format) throws IOException {
        Header best = null;
        try (Stream<Table.Row> rows = table.rows()) {
            for (Iterator<Table.Row> each = rows.limit(SEARCHED_ROWS).iterator();
                    each.hasNext() && (best == null || !best.isComplete()); ) {
                Header next = of(table, each.next(), format);
                if (best == null || next.missing.size() < best.missing.size()) {
                    best = next;
                }
            }
        } catch (CsvParseException tooLong) {
            // Under the wrong separator, a quote can seem to open a cell that never ends.
            if (best == null) {
                throw tooLong;
            }
        }
        return Optional.ofNullable(best);
    }

    private static Header of(Table table, Table.Row row, StatementFormat format) {
        List<String> keys =
                row.cells().stream().map(cell -> HeaderText.key(cell.text())).toList();
        Map<Column, List<Integer>> positions = new EnumMap<>(Column.class);
        List<Column> missing = new ArrayList<>();
        for (Column column : Column.values()) {
            List<String> names =
                    format.headersOf(column).stream().map(HeaderText::key).toList();
            List<Integer> found = IntStream.range(0, keys.size())
                    .filter(i -> names.contains(keys.get(i)))
                    .boxed()
                    .toList();
            if (!found.isEmpty()) {
                positions.put(column, found);
            } else if (format.requires(column)) {
                missing.add(column);
            }
        }
        return new Header(table, row, positions, missing);
    }

    boolean isComplete() {
        return missing.isEmpty();
    }

    /** Whether it is meant for a statement's header, whole or not. */
    boolean isLikely() {
        return positions.size() >= 3 || isComplete();
    }

    void requireUsable(StatementFormat format) {
        String place = table.place(row.number());
        if (!isComplete()) {
            String seen = row.cells().stream().map(Cell::text).collect(Collectors.joining(", "));
            String advice = seen.contains("\uFFFD") || seen.contains("\0")
                    ? "It is not " + format.encoding() + " text: save it as UTF-8, or set statement.encoding"
                    : "Other headers are named under statement.columns";
            List<String> wanted = missing.stream()
                    .map(column -> format.headersOf(column).get(0))
                    .toList();
            throw new InvalidField(
                    "file",
                    "has no column " + String.join(", ", wanted) + "; " + place + " has: " + Excerpt.of(seen) + ". "
                            + advice);
        }
        positions.forEach((column, found) -> {
            if (found.size() > 1) {
                throw new InvalidField(
                        "file",
                        "has " + found.size() + " columns for " + EnumNames.of(column) + " in " + place
                                + "; remove one, or choose under statement.columns");
            }
        });
    }

    Cell cell(Table.Row from, Column column) {
        List<Integer> found = positions.get(column);
        return found == null ? Cell.EMPTY : from.at(found.get(0));
    }

    /** The rows below it. Close the stream. */
    Stream<Table.Row> body() throws IOException {
        return table.rows().filter(each -> each.number() > row.number());
    }
}
