package dev.wasl.server.statement;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

record CsvTable(Path file, Charset encoding, char separator) implements Table {
    /** The file as each usual separator would cut it. Its header shows which is meant. */
    static List<Table> readingsOf(Path file, Charset encoding) {
        return Stream.of(',', ';', '\t', '|', '؛')
                .<Table>map(separator -> new CsvTable(file, encoding, separator))
                .toList();
    }

    @Override
    public Stream<Row> rows() throws IOException {
        CsvRecordHandler limited = CsvRecordHandler.builder()
                .maxFieldSize(MAX_ROW)
                .maxRecordSize(MAX_ROW)
                .build();
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .maxBufferSize(4 * MAX_ROW)
                .build(limited, file, encoding)
                .stream()
                .map(row -> new Row(
                        row.getStartingLineNumber(),
                        row.getFields().stream().map(Cell::of).toList()));
    }

    @Override
    public String place(long row) {
        return "row " + row;
    }

    @Override
    public boolean isSeparated() {
        return true;
    }
}
