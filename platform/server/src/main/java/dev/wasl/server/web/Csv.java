package dev.wasl.server.web;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV download that is safe to open in a spreadsheet: text stays text, whatever it starts with. */
public final class Csv implements AutoCloseable {
    private static final Pattern FORMULA =
            Pattern.compile("[\\s\\p{Z}\\p{C}]*[=+\\-@＝＋－＠].*|[\\t\\r\\n].*", Pattern.DOTALL);

    private final CsvWriter writer;

    private Csv(CsvWriter writer) {
        this.writer = writer;
    }

    /** Streams to the response, so refuse the request before this. The name must be plain ASCII. */
    public static Csv download(Context http, String fileName, String... header) {
        Streaming.attach(http, fileName, "text/csv; charset=utf-8");
        Csv csv = new Csv(CsvWriter.builder().build(http.outputStream()));
        csv.row((Object[]) header);
        return csv;
    }

    /** The same, starting with the byte order mark without which Excel garbles Arabic. */
    public static Csv downloadForExcel(Context http, String fileName, String... header) {
        String[] marked = header.clone();
        marked[0] = "\uFEFF" + marked[0];
        return download(http, fileName, marked);
    }

    /** A number is written as it is, and null as nothing. */
    public void row(@Nullable Object... cells) {
        writer.writeRecord(Arrays.stream(cells).map(Csv::cell).toList());
    }

    static String cell(@Nullable Object value) {
        if (value instanceof Number number) {
            return number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString();
        }
        if (value instanceof OffsetDateTime time) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
        }
        String text = value == null ? "" : value.toString();
        // Where the separator is a semicolon or a tab, a spreadsheet starts a new cell after one.
        return Stream.of(text.split("(?<=[;\\t\\n])", -1))
                .map(part -> FORMULA.matcher(part).matches() ? "'" + part : part)
                .collect(Collectors.joining());
    }

    /** Leaves the response open: after a failure, closing it would pass off half a file as whole. */
    @Override
    public void close() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
