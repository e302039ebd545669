package dev.wasl.server.statement;

import dev.wasl.core.text.Excerpt;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

record SheetTable(Sheet sheet, LocalDate epoch) implements Table {
    private static final long LARGEST_UNPACKED = 1L << 30;

    /** Sheets are streamed, but the other parts, such as the shared texts, are held in memory. */
    private static final long LARGEST_HELD = 96L << 20;

    static ReadableWorkbook open(Path file) throws IOException {
        long unpacked = 0;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry part : Collections.list(zip.entries())) {
                long room = Math.min(
                        LARGEST_UNPACKED - unpacked,
                        part.getName().contains("worksheets/") ? LARGEST_UNPACKED : LARGEST_HELD);
                try (InputStream in = zip.getInputStream(part)) {
                    BoundedInputStream counted = BoundedInputStream.builder()
                            .setInputStream(in)
                            .setMaxCount(room + 1)
                            .setPropagateClose(false)
                            .get();
                    RowWidths.check(counted);
                    IOUtils.consume(counted);
                    long size = counted.getCount();
                    if (size > room) {
                        throw new InvalidField(
                                "file", "unpacks to more than 1 GiB, or its texts to more than 96 MiB; save it as CSV");
                    }
                    unpacked += size;
                }
            }
        }
        return parsed(() -> new ReadableWorkbook(file.toFile(), new ReadingOptions(false, true)));
    }

    static List<Table> visibleIn(ReadableWorkbook book) {
        LocalDate epoch = book.isDate1904() ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        return book.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .<Table>map(sheet -> new SheetTable(sheet, epoch))
                .toList();
    }

    @Override
    public Stream<Row> rows() {
        Stream<Row> source = parsed(sheet::openStream)
                .map(row -> new Row(
                        row.getRowNum(), row.stream().map(SheetTable::cell).toList()));
        Iterator<Row> rows = source.iterator();
        return Stream.generate(() -> parsed(() -> rows.hasNext() ? Optional.of(rows.next()) : Optional.<Row>empty()))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .onClose(source::close);
    }

    /** On a damaged workbook the reader throws whatever it runs into, checked exceptions included. */
    private static <T> T parsed(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception e) {
            throw new UncheckedIOException(e.getMessage(), new IOException(e));
        }
    }

    @Override
    public String place(long row) {
        return "row " + row + " of sheet " + Excerpt.of(sheet.getName());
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
