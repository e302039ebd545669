package dev.wasl.core.reconciliation;

import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.call.Reports;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "One comparison of one account's day.")
public record Run(
        String id,
        String provider,
        LocalDate date,
        Source source,
        String actor,
        Status status,

        @Schema(description = "The gateway's lines on the day and its two neighbours.")
        long lines,

        @Schema(description = "Rows of a statement that lie further off, and were left out.")
        long outside,

        long compared,
        long matched,

        @Schema(description = "Charges that an inquiry brought up to date.")
        long repaired,

        long differences,
        List<Total> totals,

        @Schema(description = "Why it failed, or is waiting to try again.") @Nullable
        String problem,

        Instant createdAt,
        @Nullable Instant finishedAt) {

    public enum Source {
        /** A file that a person gave. */
        STATEMENT,
        /** The gateway's own list. */
        REPORT,
        /** The gateway has no list, so it is asked about each charge. */
        INQUIRIES
    }

    public enum Status {
        /** Its statement is still being read. */
        @Schema(hidden = true)
        READING,
        QUEUED,
        RUNNING,
        EQUAL,
        DIFFERENT,
        FAILED
    }

    /** Both sides' sums of what was compared, in minor units. */
    public record Total(
            Reports.Kind type,
            @Schema(implementation = Currency.class) String currency,
            long ours,
            long theirs) {}

    static Run of(ReconciliationsRecord row) {
        return new Run(
                row.getId(),
                row.getProvider(),
                row.getDay(),
                EnumNames.parse(Source.class, "source", row.getSource()),
                row.getActor(),
                EnumNames.parse(Status.class, "status", row.getStatus()),
                row.getLines(),
                row.getOutside(),
                row.getCompared(),
                row.getMatched(),
                row.getRepaired(),
                row.getDifferences(),
                row.getTotals() == null ? List.of() : List.of(Codec.load(row.getTotals(), Total[].class)),
                row.getProblem(),
                row.getCreatedAt(),
                row.getFinishedAt());
    }

    public boolean hasEnded() {
        return finishedAt != null;
    }
}
