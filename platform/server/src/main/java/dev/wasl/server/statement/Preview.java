package dev.wasl.server.statement;

import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.support.Excerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The start of a file whose layout is unknown, for a person to choose its columns from.
 *
 * @param header the named columns
 * @param rows a few, with a cell for each of those
 * @param typeWords the different values in the column that was said to hold the type
 */
public record Preview(List<String> header, List<List<String>> rows, List<String> typeWords) {
    private static final int ROWS = 5;
    private static final int MAX_COLUMNS = 120;
    private static final int MAX_NAME_LENGTH = 100;
    private static final int MAX_TYPE_WORDS = 30;

    private record Candidate(Table table, Table.Row row, List<Integer> named) {}

    /** The header is taken to be the first row with the most cells that read as names. */
    public static Preview of(Path file, StatementFormat base, String typeHeader) {
        return new TableFile(file, base.encoding()).read(tables -> {
            Candidate best = null;
            for (Table table : tables) {
                for (Table.Row row : Header.firstRowsOf(table)) {
                    List<Integer> named = IntStream.range(0, row.cells().size())
                            .filter(place -> isName(row.at(place).text()))
                            .limit(MAX_COLUMNS)
                            .boxed()
                            .toList();
                    best = best == null || named.size() > best.named().size() ? new Candidate(table, row, named) : best;
                }
            }
            if (best == null) {
                throw TableFile.empty();
            }
            if (best.named().size() < 2) {
                throw FileProblem.of("no_table").refusal("is not a table with a header row");
            }
            return of(best, typeHeader);
        });
    }

    /** The header that has one of a column's usual names. */
    public String guess(Column column, List<StatementFormat> formats) {
        return formats.stream()
                .flatMap(format -> format.headersOf(column).stream())
                .flatMap(usual ->
                        header.stream().filter(name -> HeaderText.key(name).equals(HeaderText.key(usual))))
                .findFirst()
                .orElse("");
    }

    private static Preview of(Candidate found, String typeHeader) throws IOException {
        Function<Table.Row, List<String>> texts =
                row -> found.named().stream().map(place -> row.at(place).text()).toList();
        List<String> header = texts.apply(found.row());
        int type = header.indexOf(typeHeader);
        List<List<String>> rows = new ArrayList<>();
        Map<String, String> words = new LinkedHashMap<>();
        try (Stream<Table.Row> all = found.table().rows()) {
            Iterator<List<String>> body = all.filter(
                            row -> row.number() > found.row().number())
                    .map(texts)
                    .iterator();
            while (body.hasNext() && (rows.size() < ROWS || (type >= 0 && words.size() < MAX_TYPE_WORDS))) {
                List<String> row = body.next();
                if (rows.size() < ROWS && !row.stream().allMatch(String::isEmpty)) {
                    rows.add(row.stream().map(text -> Excerpt.of(text, 40)).toList());
                }
                if (type >= 0 && isName(row.get(type)) && !row.get(type).equals(typeHeader)) {
                    words.putIfAbsent(HeaderText.key(row.get(type)), row.get(type));
                }
            }
        }
        return new Preview(header, rows, List.copyOf(words.values()));
    }

    private static boolean isName(String text) {
        return text.length() <= MAX_NAME_LENGTH
                && !Header.isGarbled(text)
                && text.chars().noneMatch(Character::isISOControl)
                && text.chars().filter(Character::isLetter).count()
                        > text.chars().filter(Character::isDigit).count();
    }
}
