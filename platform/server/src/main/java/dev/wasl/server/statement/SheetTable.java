package dev.wasl.server.statement;

import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

record SheetTable(Sheet sheet, LocalDate epoch) implements Table {
    static ReadableWorkbook open(Path file) {
        return parsed(() -> {
            // A host reads two statements at a time, and payments need the rest.
            WorkbookLimits.check(file, Runtime.getRuntime().maxMemory() / 4);
            return new ReadableWorkbook(file.toFile(), new ReadingOptions(false, true));
        });
    }

    static List<Table> visibleIn(ReadableWorkbook book) {
        LocalDate epoch = book.isDate1904() ? LocalDate.of(1904, 1, 1) : DEFAULT_EPOCH;
        if (book.getSheets().anyMatch(sheet -> sheet.getName() == null)) {
            throw FileProblem.of("workbook").refusal("has a sheet without a name");
        }
        return book.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .<Table>map(sheet -> new SheetTable(sheet, epoch))
                .toList();
    }

    @Override
    public Stream<Row> rows() {
        Stream<org.dhatim.fastexcel.reader.Row> source = parsed(sheet::openStream);
        Iterator<org.dhatim.fastexcel.reader.Row> rows = source.iterator();
        return Stream.generate(
                        () -> parsed(() -> rows.hasNext() ? Optional.of(row(rows.next())) : Optional.<Row>empty()))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .onClose(source::close);
    }

    /** Its XML may be small, since every cell can point to the same long text. */
    private Row row(org.dhatim.fastexcel.reader.Row row) {
        List<Cell> cells = new ArrayList<>();
        int length = 0;
        for (org.dhatim.fastexcel.reader.Cell each : row) {
            Cell cell = cell(each);
            length += cell.text().length();
            if (length > MAX_ROW) {
                throw FileProblem.of("workbook")
                        .refusal("has more than " + MAX_ROW + " characters in " + place(row.getRowNum()));
            }
            cells.add(cell);
        }
        return new Row(row.getRowNum(), cells);
    }

    /** On a damaged workbook the reader throws whatever it runs into, checked exceptions included. */
    private static <T> T parsed(Callable<T> step) {
        try {
            return step.call();
        } catch (InvalidField e) {
            throw e;
        } catch (Exception e) {
            throw new UncheckedIOException(e.getMessage(), new IOException(e));
        }
    }

    @Override
    public String place(long row) {
        return "row " + row + " of sheet " + Excerpt.of(sheet.getName());
    }

    @Override
    public FileProblem at(long row) {
        return FileProblem.of("at_sheet", row, Excerpt.of(sheet.getName()));
    }

    @Override
    public boolean isSeparated() {
        return false;
    }

    private static Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null) {
            return Cell.EMPTY;
        }
        if (cell.getValue() instanceof BigDecimal number) {
            return Cell.of(number);
        }
        // A formula that was never calculated has no value, and must not pass for an empty cell.
        return Cell.of(cell.getValue() == null && cell.getFormula() != null ? "=" + cell.getFormula() : cell.getText());
    }
}
