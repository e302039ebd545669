package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;

import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.spi.call.Outcome;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Asks the gateway about a run's differences, within a budget, and compares again what the answers may have changed. */
final class Repairs {
    /** A wrong file must not become a million calls. A report is the gateway's own word, and deserves more. */
    private static final int MAX_INQUIRIES_FOR_A_FILE = 100;

    private static final int MAX_INQUIRIES = 5000;
    private static final int MAX_FAILED_INQUIRIES = 3;

    private final RunLease lease;
    private final GatewaySource gateway;
    private final Set<String> asked;
    private int inquiriesLeft;
    private int failedInquiries;

    Repairs(RunLease lease, GatewaySource gateway) {
        this.lease = lease;
        this.gateway = gateway;
        boolean file = lease.isFrom(Run.Source.STATEMENT);
        this.asked = file ? askedByEarlierRuns() : new HashSet<>();
        this.inquiriesLeft = file ? MAX_INQUIRIES_FOR_A_FILE : lease.isFrom(Run.Source.REPORT) ? MAX_INQUIRIES : 0;
    }

    /** Returns the sides as they stand after the answers. */
    List<ComparisonItem.Sides> repair(List<ComparisonItem.Sides> all, List<ReconciliationLinesRecord> rows) {
        Set<String> answered = new HashSet<>();
        for (ComparisonItem.Sides sides : all) {
            if (!sides.agree() && inquiriesLeft > 0 && failedInquiries < MAX_FAILED_INQUIRIES) {
                // A difference that was asked about before counts too, so that a rerun stops where the first run did.
                inquiriesLeft--;
                repair(sides, answered);
            }
        }
        if (answered.isEmpty()) {
            return all;
        }
        List<ComparisonItem.Sides> again = new ComparisonItems(lease)
                .compare(rows.stream()
                        .filter(row -> answered.contains(row.getCharge()))
                        .toList());
        again.stream().filter(sides -> !sides.agree()).forEach(sides -> asked.add(identity(sides)));
        return Stream.concat(
                        all.stream()
                                .filter(sides ->
                                        !answered.contains(sides.subject().transaction())),
                        again.stream())
                .sorted(Comparator.comparing(sides -> sides.subject().transaction()))
                .toList();
    }

    boolean wasAsked(ComparisonItem.Sides sides) {
        return !asked.isEmpty() && asked.contains(identity(sides));
    }

    private void repair(ComparisonItem.Sides sides, Set<String> answered) {
        String transaction = sides.subject().transaction();
        if (answered.contains(transaction) || wasAsked(sides)) {
            return;
        }
        if (gateway.repair(lease, sides.subject()) instanceof Outcome.Done) {
            answered.add(transaction);
            failedInquiries = 0;
        } else {
            failedInquiries++;
        }
    }

    private static String identity(ComparisonItem.Sides sides) {
        return Difference.of(Difference.rowOf(sides).setPosition(0L)).identity();
    }

    private Set<String> askedByEarlierRuns() {
        return lease.database()
                .read(sql -> new HashSet<>(sql.select(RECONCILIATION_DIFFERENCES.fields())
                        .from(RECONCILIATIONS)
                        .join(RECONCILIATION_DIFFERENCES)
                        .on(
                                RECONCILIATION_DIFFERENCES.MERCHANT.eq(RECONCILIATIONS.MERCHANT),
                                RECONCILIATION_DIFFERENCES.RUN.eq(RECONCILIATIONS.ID))
                        .where(
                                RECONCILIATIONS.MERCHANT.eq(lease.merchant()),
                                Runs.overlaps(
                                        lease.period().first().date(),
                                        lease.period().last().date()),
                                RECONCILIATIONS.ACCOUNT_ID.eq(lease.account().id()),
                                DSL.condition(RECONCILIATION_DIFFERENCES.ASKED))
                        .fetch(row -> Difference.of(row.into(RECONCILIATION_DIFFERENCES))
                                .identity())));
    }
}
