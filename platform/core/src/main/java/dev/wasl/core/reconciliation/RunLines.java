package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_LINES;

import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record4;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The gateway's side of a run. It waits in the database, so that memory does not grow with it and any host can go on. */
record RunLines(RunLease lease) {
    static final int BATCH_SIZE = 5000;
    static final String UNANSWERED = "unanswered";
    static final String BETWEEN_LEADS = "\n";

    /** A single charge has more lines than can be compared at once. */
    static final class TooMany extends RuntimeException {
        TooMany(String charge) {
            super("transaction " + charge + " is listed " + BATCH_SIZE + " times or more");
        }
    }

    /** Keeps the lines of the day and its two neighbours, and counts the others. */
    void add(List<Reports.Line> lines, @Nullable String nextPage) {
        List<ReconciliationLinesRecord> rows = lines.stream()
                .filter(line -> Math.abs(lease.day().daysTo(line.at())) <= 1)
                .map(this::row)
                .toList();
        int outside = lease.isFrom(Run.Source.STATEMENT) ? lines.size() - rows.size() : 0;
        Writes writes = new Writes();
        writes.insert(RECONCILIATION_LINES, rows);
        lease.commit(
                run -> run.set(RECONCILIATIONS.LINES, RECONCILIATIONS.LINES.plus(rows.size()))
                        .set(RECONCILIATIONS.OUTSIDE, RECONCILIATIONS.OUTSIDE.plus(outside))
                        .set(RECONCILIATIONS.NEXT_PAGE, nextPage),
                writes::execute);
    }

    /** Marks a charge that the gateway could not be asked about, which is not the same as one that it does not have. */
    void markUnanswered(String charge) {
        lease.commit(
                run -> run.setNull(RECONCILIATIONS.PROBLEM),
                sql -> sql.insertInto(RECONCILIATION_LINES)
                        .set(RECONCILIATION_LINES.MERCHANT, lease.merchant())
                        .set(RECONCILIATION_LINES.RUN, lease.id())
                        .set(RECONCILIATION_LINES.CHARGE, charge)
                        .set(RECONCILIATION_LINES.TYPE, EnumNames.of(Reports.Kind.CHARGE))
                        .set(RECONCILIATION_LINES.MOVEMENT, UNANSWERED)
                        .execute());
    }

    /** Marks each of the day's movements that has no line, so that one pass over the lines meets both sides. */
    void markUnlisted() {

        for (Instant hour = lease.day().start(); hour.isBefore(lease.day().end()); hour = hour.plusSeconds(3600)) {
            Instant from = hour;
            Instant to =
                    Collections.min(List.of(hour.plusSeconds(3600), lease.day().end()));
            lease.database()
                    .write(sql -> sql.insertInto(
                                    RECONCILIATION_LINES,
                                    RECONCILIATION_LINES.MERCHANT,
                                    RECONCILIATION_LINES.RUN,
                                    RECONCILIATION_LINES.CHARGE,
                                    RECONCILIATION_LINES.TYPE)
                            .select(unlisted(from, to))
                            .execute());
        }
    }

    private Select<Record4<String, String, String, String>> unlisted(Instant from, Instant to) {
        List<String> kinds =
                lease.isFrom(Run.Source.INQUIRIES) ? List.of("charge") : List.of("charge", "refund", "dispute");
        int account = lease.account().id();
        Field<String> type =
                DSL.case_(ENTRIES.KIND).when("dispute", "chargeback").otherwise(ENTRIES.KIND);
        return DSL.select(ENTRIES.MERCHANT, DSL.val(lease.id()), ENTRIES.TRANSACTION_ID, type)
                .from(ENTRIES)
                .where(ENTRIES.MERCHANT.eq(lease.merchant()), ENTRIES.ACCOUNT_ID.eq(account), ENTRIES.KIND.in(kinds))
                .and(DSL.val(LedgerAccount.gateway(account)).in(ENTRIES.DEBIT, ENTRIES.CREDIT))
                .and(ENTRIES.OCCURRED_AT.ge(from))
                .and(ENTRIES.OCCURRED_AT.lt(to))
                // The offset makes each entry one probe, although the planner has never seen the run's lines.
                .andNotExists(DSL.selectOne()
                        .from(RECONCILIATION_LINES)
                        .where(of(lease.merchant(), lease.id()))
                        .and(RECONCILIATION_LINES.CHARGE.eq(ENTRIES.TRANSACTION_ID))
                        .and(RECONCILIATION_LINES.TYPE.eq(type))
                        .offset(DSL.inline(0)));
    }

    /** All the lines of the next few charges, in the order of their ids. */
    List<ReconciliationLinesRecord> after(String charge) {
        List<ReconciliationLinesRecord> rows = lease.database().snapshot(sql -> {
            // Believing the run small, the planner would sort all of it for each chunk.
            sql.execute("set local enable_sort = off");
            return sql.selectFrom(RECONCILIATION_LINES)
                    .where(of(lease.merchant(), lease.id()), RECONCILIATION_LINES.CHARGE.gt(charge))
                    .orderBy(RECONCILIATION_LINES.CHARGE)
                    .limit(BATCH_SIZE)
                    .fetch();
        });
        if (rows.size() < BATCH_SIZE) {
            return rows;
        }
        String cut = rows.get(BATCH_SIZE - 1).getCharge();
        if (rows.get(0).getCharge().equals(cut)) {
            throw new TooMany(cut);
        }
        return rows.stream().filter(row -> !row.getCharge().equals(cut)).toList();
    }

    static Condition of(String merchant, String run) {
        return RECONCILIATION_LINES.MERCHANT.eq(merchant).and(RECONCILIATION_LINES.RUN.eq(run));
    }

    private ReconciliationLinesRecord row(Reports.Line line) {
        Money fee = line.fee();
        return new ReconciliationLinesRecord()
                .setMerchant(lease.merchant())
                .setRun(lease.id())
                .setCharge(Excerpt.of(line.charge()))
                .setType(EnumNames.of(line.kind()))
                // Pages can repeat a line, but a row that a statement has twice is a difference.
                .setMovement(lease.isFrom(Run.Source.STATEMENT) ? null : Excerpt.of(line.id()))
                .setLeads(
                        line.references().isEmpty()
                                ? null
                                : line.references().stream()
                                        .map(Excerpt::of)
                                        .collect(Collectors.joining(BETWEEN_LEADS)))
                .setAmount(line.amount().minor())
                .setCurrency(line.amount().currency().getCurrencyCode())
                .setFee(fee == null ? null : fee.minor())
                .setFeeCurrency(fee == null ? null : fee.currency().getCurrencyCode())
                .setOccurredAt(line.at());
    }
}
