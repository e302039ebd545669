package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNullElse;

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

@Schema(description = "One comparison of one account's day or days.")
public record Run(
        String id,
        String provider,
        @Schema(description = "The first day.") LocalDate date,
        @Schema(description = "The last day.") LocalDate to,
        Source source,

        @Schema(description = "The gateway's export that the statement was recognised as.") @Nullable
        String layout,

        String actor,
        Status status,

        @Schema(
                description =
                        "The gateway's lines for the period. A report's include the day before and the day after.")
        long lines,

        @Schema(
                description =
                        "A statement's rows that were left out: those of other days, and the payouts and fees of a file with no known charge.")
        long outside,

        @Schema(description = "A statement's rows of a type that Wasl passes over, such as failed attempts.")
        long skipped,

        @Schema(description = "Lines that belong to another site, on a shared account.")
        long otherSites,

        long compared,
        long matched,

        @Schema(description = "Charges that an inquiry brought up to date.")
        long repaired,

        long differences,
        List<Total> totals,

        @Schema(description = "Payouts and failures of payouts that are in the books as listed.")
        long payouts,

        @Schema(description = "Fees that the books did not have.")
        long feesBooked,

        @Schema(description = "Fees that the books had with another figure.")
        long feesChanged,

        List<FeeTotal> fees,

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

    /** What a run added to the books, in minor units. */
    public record FeeTotal(
            @Schema(implementation = Currency.class) String currency, long fees, long tax) {}

    static Run of(ReconciliationsRecord row) {
        return new Run(
                row.getId(),
                row.getProvider(),
                row.getDay(),
                requireNonNullElse(row.getLastDay(), row.getDay()),
                EnumNames.parse(Source.class, "source", row.getSource()),
                row.getLayout(),
                row.getActor(),
                EnumNames.parse(Status.class, "status", row.getStatus()),
                row.getLines(),
                row.getOutside(),
                row.getSkipped(),
                row.getOthers(),
                row.getCompared(),
                row.getMatched(),
                row.getRepaired(),
                row.getDifferences(),
                row.getTotals() == null ? List.of() : List.of(Codec.load(row.getTotals(), Total[].class)),
                row.getPayouts(),
                row.getFeesBooked(),
                row.getFeesChanged(),
                row.getFees() == null ? List.of() : List.of(Codec.load(row.getFees(), FeeTotal[].class)),
                row.getProblem(),
                row.getCreatedAt(),
                row.getFinishedAt());
    }

    public boolean hasEnded() {
        return finishedAt != null;
    }
}
