package dev.wasl.core.reconciliation;

import dev.wasl.spi.call.Reports;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A gateway's file, as lines. */
public interface Statement {
    /** Gives each line in turn, or throws. */
    Summary read(Consumer<Reports.Line> action);

    /**
     * @param zone in which the file's days begin and end
     * @param layout the name of the gateway's export that it was recognised as
     * @param skipped rows of a type that moves no money in Wasl's books
     */
    record Summary(Coverage coverage, ZoneId zone, @Nullable String layout, long skipped) {}

    /** What a file lists in full, and so what it proves by leaving something out. */
    enum Coverage {
        /** Charges, refunds and chargebacks, each on its day. */
        MOVEMENTS,
        CHARGES,
        /** Charges, each with one line for all its refunds. */
        CHARGES_WITH_TOTALS,
        /** What some payouts paid for. They can begin and end in the middle of a day. */
        SETTLEMENTS
    }
}
