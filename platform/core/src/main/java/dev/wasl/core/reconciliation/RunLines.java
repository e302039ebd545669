package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.PAYOUT_LINES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_LINES;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record4;
import org.jooq.Select;
import org.jooq.SelectConditionStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The gateway's side of a run. It waits in the database, so that memory does not grow with it and any host can go on. */
record RunLines(RunLease lease) {
    static final int BATCH_SIZE = 5000;
    /** A period's entries are read in this many statements, so that none runs long. */
    private static final int STEPS = 24;

    static final String UNANSWERED = "unanswered";
    static final String BETWEEN_LEADS = "\n";

    private static final Map<String, Reports.Kind> TYPES =
            Stream.of(Reports.Kind.values()).collect(Collectors.toMap(EnumNames::of, type -> type));

    /** A single charge has more lines than can be compared at once. */
    static final class TooMany extends RuntimeException {
        TooMany(String charge) {
            super("transaction " + charge + " is listed " + BATCH_SIZE + " times or more");
        }
    }

    /** Keeps the lines of the range, and those of charges on the days beside it. It counts a statement's others. */
    void add(List<Reports.Line> lines, DateRange range, @Nullable String nextPage) {
        Set<String> aliases =
                lease.isFrom(Run.Source.STATEMENT) ? ChargeAliases.among(lease.account(), lines) : Set.of();
        List<ReconciliationLinesRecord> rows = lines.stream()
                .filter(line -> range.reaches(
                        LocalDate.ofInstant(line.at(), lease.zone()),
                        line.kind().hasCharge() ? 1 : 0))
                .map(line -> row(line).setAlias(aliases.contains(line.charge()) ? true : null))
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

    void add(List<Reports.Line> lines, @Nullable String nextPage) {
        add(
                lines,
                new DateRange(
                        lease.period().first().date(), lease.period().last().date()),
                nextPage);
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

    /** Marks each of the period's movements that has no line, so that one pass over the lines meets both sides. */
    void markUnlisted() {

        Instant start = requireNonNullElse(
                lease.run().getCoversFrom(), lease.period().first().start());
        Instant end = requireNonNullElse(
                lease.run().getCoversTo(), lease.period().last().end());
        Duration step = Duration.between(start, end)
                .dividedBy(STEPS)
                .truncatedTo(ChronoUnit.SECONDS)
                .plusSeconds(1);
        for (Instant next = start; next.isBefore(end); next = next.plus(step)) {
            Instant from = next;
            Instant to = Collections.min(List.of(next.plus(step), end));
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
        Condition charge = ENTRIES.KIND.eq("charge");
        Condition listable = switch (lease.coverage()) {
            case MOVEMENTS -> ENTRIES.KIND.in("charge", "refund", "dispute");
            case CHARGES -> charge;
            case CHARGES_WITH_TOTALS ->
                charge.or(ENTRIES.KIND
                        .eq("refund")
                        .andExists(linesOfEntry(DSL.val("charge"))
                                .and(RECONCILIATION_LINES.AMOUNT.isNotNull())
                                .offset(DSL.inline(0))));
            case SETTLEMENTS ->
                charge.andNotExists(DSL.selectOne()
                        .from(PAYOUT_LINES)
                        .where(
                                PAYOUT_LINES.TRANSACTION_ID.eq(ENTRIES.TRANSACTION_ID),
                                PAYOUT_LINES.MERCHANT.eq(ENTRIES.MERCHANT),
                                PAYOUT_LINES.ACCOUNT_ID.eq(ENTRIES.ACCOUNT_ID),
                                PAYOUT_LINES.TYPE.eq("charge")));
        };
        int account = lease.account().id();
        Field<String> type =
                DSL.case_(ENTRIES.KIND).when("dispute", "chargeback").otherwise(ENTRIES.KIND);
        return DSL.select(ENTRIES.MERCHANT, DSL.val(lease.id()), ENTRIES.TRANSACTION_ID, type)
                .from(ENTRIES)
                .where(ENTRIES.MERCHANT.eq(lease.merchant()), ENTRIES.ACCOUNT_ID.eq(account), listable)
                .and(DSL.val(LedgerAccount.gateway(account)).in(ENTRIES.DEBIT, ENTRIES.CREDIT))
                .and(ENTRIES.OCCURRED_AT.ge(from))
                .and(ENTRIES.OCCURRED_AT.lt(to))
                // The offset makes each entry one probe, although the planner has never seen the run's lines.
                .andNotExists(linesOfEntry(type).offset(DSL.inline(0)));
    }

    private SelectConditionStep<?> linesOfEntry(Field<String> type) {
        return DSL.selectOne()
                .from(RECONCILIATION_LINES)
                .where(of(lease.merchant(), lease.id()))
                .and(RECONCILIATION_LINES.CHARGE.eq(ENTRIES.TRANSACTION_ID))
                .and(RECONCILIATION_LINES.TYPE.eq(type));
    }

    /** All the lines of the next few charges, or else of the next few payouts and fees, in the order of their ids. */
    List<ReconciliationLinesRecord> after(String charge, boolean ofCharges) {
        List<String> types = Stream.of(Reports.Kind.values())
                .filter(type -> type.hasCharge() == ofCharges)
                .map(EnumNames::of)
                .toList();
        List<ReconciliationLinesRecord> rows = lease.database().snapshot(sql -> {
            // Believing the run small, the planner would sort all of it for each chunk.
            sql.execute("set local enable_sort = off");
            return sql.selectFrom(RECONCILIATION_LINES)
                    .where(
                            of(lease.merchant(), lease.id()),
                            RECONCILIATION_LINES.CHARGE.gt(charge),
                            RECONCILIATION_LINES.TYPE.in(types))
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

    static Reports.Kind typeOf(ReconciliationLinesRecord row) {
        return requireNonNull(TYPES.get(row.getType()));
    }

    /** Without the repeats of a report's pages, and without the rows that only mark something. */
    static List<ReconciliationLinesRecord> listed(List<ReconciliationLinesRecord> rows) {
        Set<List<String>> seen = new HashSet<>();
        return rows.stream()
                .filter(row -> row.getAmount() != null
                        && (row.getMovement() == null || seen.add(List.of(row.getType(), row.getMovement()))))
                .toList();
    }

    static Condition of(String merchant, String run) {
        return RECONCILIATION_LINES.MERCHANT.eq(merchant).and(RECONCILIATION_LINES.RUN.eq(run));
    }

    ReconciliationLinesRecord row(Reports.Line line) {
        Money fee = line.fee();
        Money tax = line.tax();
        Money kept = fee == null ? tax : fee;
        Money settled = line.settled();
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
                .setTax(tax == null ? null : tax.minor())
                .setFeeCurrency(kept == null ? null : kept.currency().getCurrencyCode())
                .setSettled(settled == null ? null : settled.minor())
                .setSettledCurrency(settled == null ? null : settled.currency().getCurrencyCode())
                .setPayout(line.payout() == null ? null : Excerpt.of(line.payout()))
                .setOccurredAt(line.at());
    }
}
