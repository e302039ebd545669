package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The merchant's days that a run covers, both included. */
record RunPeriod(MerchantDay first, MerchantDay last) {
    static RunPeriod of(ReconciliationsRecord run, ZoneId zone) {
        return new RunPeriod(
                new MerchantDay(run.getDay(), zone),
                new MerchantDay(requireNonNullElse(run.getLastDay(), run.getDay()), zone));
    }

    MerchantDay dayOf(Instant time) {
        return MerchantDay.of(time, first.zone());
    }

    boolean contains(Instant time) {
        return first.daysTo(time) >= 0 && last.daysTo(time) <= 0;
    }

    /** With the day before and the day after. */
    Reports.Request request(@Nullable String cursor) {
        return new Reports.Request(first.plus(-1).start(), last.plus(1).end(), cursor);
    }

    /** Such as "on 2027-01-15". */
    String describe() {
        return first.equals(last) ? "on " + first.date() : "from " + first.date() + " to " + last.date();
    }
}
