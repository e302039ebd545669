package dev.wasl.server.export;

import dev.wasl.server.web.Csv;
import dev.wasl.server.web.Streaming;
import io.javalin.http.Context;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table to download. Its rows are written as they come, and are never all in memory.
 *
 * @param name of the file, without its ending, in plain ASCII
 */
public record Spreadsheet<T>(String name, List<Column<T>> columns, Stream<T> rows) {
    public static final String XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    public enum Format {
        CSV,
        /** With the byte order mark without which Excel garbles Arabic. */
        CSV_FOR_EXCEL,
        XLSX
    }

    /** @param cell gives a number, a {@code LocalDate}, an {@code OffsetDateTime}, null, or anything else as its text */
    public record Column<T>(String name, Function<T, @Nullable Object> cell) {}

    static <T> Column<T> column(String name, Function<T, @Nullable Object> cell) {
        return new Column<>(name, cell);
    }

    /** In major units. */
    static @Nullable BigDecimal major(@Nullable Long minor, @Nullable Currency currency) {
        return minor == null || currency == null
                ? null
                : BigDecimal.valueOf(minor, currency.getDefaultFractionDigits());
    }

    static @Nullable OffsetDateTime time(@Nullable Instant time, ZoneId zone) {
        return time == null ? null : OffsetDateTime.ofInstant(time.truncatedTo(ChronoUnit.SECONDS), zone);
    }

    public Spreadsheet<T> withFirstColumn(String title, Function<T, @Nullable Object> cell) {
        return new Spreadsheet<>(
                name,
                Stream.concat(Stream.of(new Column<>(title, cell)), columns.stream())
                        .toList(),
                rows);
    }

    public void send(Context http, Format format) {
        String[] header = columns.stream().map(Column::name).toArray(String[]::new);
        Streaming.send(http, out -> {
            if (format == Format.XLSX) {
                Streaming.attach(http, name + ".xlsx", XLSX_TYPE);
                Xlsx workbook = new Xlsx(out, header);
                rows.map(this::cellsOf).forEachOrdered(workbook::row);
                workbook.finish();
            } else {
                Csv csv = format == Format.CSV
                        ? Csv.download(http, name + ".csv", header)
                        : Csv.downloadForExcel(http, name + ".csv", header);
                rows.map(this::cellsOf).forEachOrdered(csv::row);
                csv.close();
            }
        });
    }

    private @Nullable Object[] cellsOf(T row) {
        return columns.stream().map(column -> column.cell().apply(row)).toArray();
    }
}
