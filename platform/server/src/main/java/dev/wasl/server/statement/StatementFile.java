package dev.wasl.server.statement;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.support.Excerpt;
import dev.wasl.server.statement.StatementFormat.DecimalMark;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Reports;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** A CSV or XLSX file, told apart by its first bytes. What cannot be read is an {@link InvalidField} that names the row. */
public record StatementFile(Path file, StatementFormat format, ZoneId zone) implements Reconciliations.Statement {
    private static final int MAX_ROWS = 5_000_000;

    @Override
    public void forEach(Consumer<Reports.Line> action) {
        try {
            byte[] start;
            try (InputStream in = Files.newInputStream(file)) {
                start = Arrays.copyOf(in.readNBytes(8), 8);
            }
            if (ReadableWorkbook.isOLE2Header(start)) {
                throw new InvalidField("file", "is an old .xls workbook, or has a password; save it as XLSX or CSV");
            }
            if (ReadableWorkbook.isOOXMLZipHeader(start)) {
                try (ReadableWorkbook book = SheetTable.open(file)) {
                    read(headersOf(SheetTable.visibleIn(book), Integer.MAX_VALUE), action);
                }
            } else {
                read(headersOf(CsvTable.readingsOf(file, format.encoding()), 1), action);
            }
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            String problem = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
            throw new InvalidField("file", "is not readable as CSV or XLSX: " + Excerpt.of(problem));
        }
    }

    /** Those of every table that looks like a statement, so that a sheet of refunds is not passed over. */
    private List<Header> headersOf(List<Table> tables, int most) throws IOException {
        List<Header> headers = new ArrayList<>();
        for (Table table : tables) {
            if (headers.stream().filter(Header::isComplete).count() < most) {
                Header.bestIn(table, format).ifPresent(headers::add);
            }
        }
        headers.sort(Comparator.<Header>comparingInt(header -> header.missing().size())
                .thenComparingInt(header -> -header.row().cells().size()));
        if (headers.isEmpty()) {
            throw new InvalidField("file", "is empty");
        }
        headers.get(0).requireUsable(format);
        List<Header> taken = headers.stream()
                .filter(header -> header.isComplete()
                        || (header.isLikely() && header.positions().containsKey(Column.TRANSACTION_ID)))
                .limit(most)
                .toList();
        taken.forEach(header -> header.requireUsable(format));
        return taken;
    }

    private void read(List<Header> headers, Consumer<Reports.Line> action) throws IOException {
        long count = 0;
        for (Header header : headers) {
            Amounts amounts = new Amounts(() -> format.decimalMark().or(() -> markIn(header)));
            RowReader reader = new RowReader(header, format, amounts, zone);
            try (Stream<Table.Row> rows = header.body()) {
                for (Iterator<Table.Row> each = rows.iterator(); each.hasNext(); ) {
                    if (++count > MAX_ROWS) {
                        throw new InvalidField("file", "has more than " + MAX_ROWS + " rows");
                    }
                    reader.read(each.next()).ifPresent(action);
                }
            }
        }
    }

    /** Empty unless the amounts that show a mark all show the same. */
    private static Optional<DecimalMark> markIn(Header header) {
        try (Stream<Table.Row> rows = header.body()) {
            Set<DecimalMark> marks = rows.flatMap(
                            row -> Stream.of(header.cell(row, Column.AMOUNT), header.cell(row, Column.FEE)))
                    .flatMap(cell -> Amounts.markShownBy(cell).stream())
                    .collect(Collectors.toSet());
            return marks.size() == 1 ? marks.stream().findAny() : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
