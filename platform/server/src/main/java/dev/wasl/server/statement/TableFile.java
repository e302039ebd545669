package dev.wasl.server.statement;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** A CSV or XLSX file, told apart by its first bytes. What cannot be read is an {@link InvalidField} that names the row. */
record TableFile(Path file, Charset encoding) {
    interface Reading<T> {
        /** @param tables a workbook's sheets, or a CSV file as each separator would cut it */
        T from(List<Table> tables) throws IOException;
    }

    <T> T read(Reading<T> reading) {
        try {
            byte[] start;
            try (InputStream in = Files.newInputStream(file)) {
                start = Arrays.copyOf(in.readNBytes(8), 8);
            }
            if (new String(start, StandardCharsets.ISO_8859_1).startsWith("%PDF-")) {
                throw FileProblem.of("pdf").refusal("is a PDF; export the statement as CSV or XLSX");
            }
            if (ReadableWorkbook.isOLE2Header(start)) {
                throw FileProblem.of("xls")
                        .refusal("is an old .xls workbook, or has a password; save it as XLSX or CSV");
            }
            if (!ReadableWorkbook.isOOXMLZipHeader(start)) {
                return reading.from(CsvTable.readingsOf(file, encoding));
            }
            try (ReadableWorkbook book = SheetTable.open(file)) {
                return reading.from(SheetTable.visibleIn(book));
            }
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            String problem = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
            throw FileProblem.of("unreadable").refusal("is not readable as CSV or XLSX: " + Excerpt.of(problem));
        }
    }

    /**
     * Gives each row below a header of the first format that fits, and returns the first such header. Every sheet that
     * looks like the statement is read, so that a sheet of refunds is not passed over.
     */
    Header forEachRow(List<StatementFormat> formats, int maxRows, Function<Header, Consumer<Table.Row>> reader) {
        return read(tables -> {
            List<Header> headers = headersOf(tables, formats);
            long count = 0;
            for (Header header : headers) {
                Consumer<Table.Row> action = reader.apply(header);
                try (Stream<Table.Row> rows = header.body()) {
                    for (Iterator<Table.Row> each = rows.iterator(); each.hasNext(); ) {
                        if (++count > maxRows) {
                            throw FileProblem.of("too_many_rows", maxRows)
                                    .refusal("has more than " + maxRows + " rows");
                        }
                        action.accept(each.next());
                    }
                }
            }
            return headers.get(0);
        });
    }

    static InvalidField empty() {
        return FileProblem.of("empty").refusal("is empty");
    }

    static InvalidField withoutRows() {
        return FileProblem.of("no_rows").refusal("has a header and no transactions, so there is nothing to compare");
    }

    private static List<Header> headersOf(List<Table> tables, List<StatementFormat> formats) throws IOException {
        List<Header> all = new ArrayList<>();
        for (Table table : tables) {
            if (!table.isSeparated() || all.stream().noneMatch(Header::isComplete)) {
                all.addAll(Header.bestIn(table, formats));
            }
        }
        // Where none fits, the refusal speaks of the format that comes closest.
        Header best = all.stream()
                .min(Comparator.comparing((Header header) -> !header.isComplete())
                        .thenComparingInt(header -> header.isComplete()
                                ? formats.indexOf(header.format())
                                : header.missing().size())
                        .thenComparingInt(header -> -header.row().cells().size()))
                .orElseThrow(TableFile::empty);
        best.requireUsable();
        List<Header> taken = best.table().isSeparated()
                ? List.of(best)
                : all.stream()
                        .filter(header -> header.format().equals(best.format()) && header.isLikely())
                        .toList();
        taken.forEach(Header::requireUsable);
        return taken;
    }
}
