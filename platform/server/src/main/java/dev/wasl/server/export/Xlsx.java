package dev.wasl.server.export;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A workbook that is written as its rows come. Text is stored as text, so it never runs as a formula. */
final class Xlsx {
    /** Excel's limit, with the header. Further rows go on to another sheet. */
    private static final int ROWS_PER_SHEET = 1_048_576;

    private static final int ROWS_PER_FLUSH = 500;

    private final Workbook workbook;
    private final String[] header;
    private final int rowsPerSheet;
    private Worksheet sheet;
    private int sheets;
    private int row;

    Xlsx(OutputStream out, String[] header) {
        this(out, header, ROWS_PER_SHEET);
    }

    Xlsx(OutputStream out, String[] header, int rowsPerSheet) {
        this.workbook = new Workbook(out, "Wasl", null);
        this.header = header;
        this.rowsPerSheet = rowsPerSheet;
        this.sheet = newSheet();
    }

    void row(@Nullable Object[] cells) {
        try {
            if (row == rowsPerSheet) {
                sheet.finish();
                sheet = newSheet();
            } else if (row % ROWS_PER_FLUSH == 0) {
                sheet.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int column = 0; column < cells.length; column++) {
            set(column, cells[column]);
        }
        row++;
    }

    void finish() throws IOException {
        workbook.finish();
    }

    private Worksheet newSheet() {
        sheets++;
        Worksheet next = workbook.newWorksheet("Sheet " + sheets);
        next.freezePane(0, 1);
        for (int column = 0; column < header.length; column++) {
            next.width(column, 20);
            next.inlineString(0, column, header[column]);
            next.style(0, column).bold().set();
        }
        row = 1;
        return next;
    }

    private void set(int column, @Nullable Object value) {
        if (value instanceof BigDecimal amount) {
            sheet.value(row, column, amount);
            format(column, amount.scale() == 0 ? "#,##0" : "#,##0." + "0".repeat(amount.scale()));
        } else if (value instanceof LocalDate date) {
            sheet.value(row, column, date);
            format(column, "yyyy-mm-dd");
        } else if (value instanceof OffsetDateTime time) {
            sheet.value(row, column, time.toLocalDateTime());
            format(column, "yyyy-mm-dd hh:mm:ss");
        } else if (value != null) {
            // A shared string would stay in memory until the end.
            sheet.inlineString(row, column, value.toString());
        }
    }

    private void format(int column, String format) {
        sheet.style(row, column).format(format).set();
    }
}
