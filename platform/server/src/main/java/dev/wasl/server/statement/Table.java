package dev.wasl.server.statement;

import dev.wasl.core.reconciliation.FileProblem;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** The rows of a CSV file or of one sheet. They can be read more than once. */
interface Table {
    /** In characters, of all its cells together. */
    int MAX_ROW = 65_536;

    LocalDate DEFAULT_EPOCH = LocalDate.of(1899, 12, 30);

    /** The number is the one that a spreadsheet or an editor shows. */
    record Row(long number, List<Cell> cells) {
        Cell at(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : Cell.EMPTY;
        }
    }

    /** Close the stream. */
    Stream<Row> rows() throws IOException;

    /** Such as "row 7". */
    String place(long row);

    /** The same, for a page. */
    default FileProblem at(long row) {
        return FileProblem.of("at", row);
    }

    /** The day that a date's serial number counts from. */
    default LocalDate epoch() {
        return DEFAULT_EPOCH;
    }

    /** Whether a cell beyond the header shows that a value was cut at a separator. */
    boolean isSeparated();
}
