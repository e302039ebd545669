package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_CASES;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sort;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads reconciliations and their differences. */
public record Runs(Database database) {

    /** @throws Rejection if the merchant has no such run */
    public Run get(String merchant, String id) {
        return Run.of(row(merchant, id));
    }

    /** Those that cover a day, or that found a case's difference. */
    public Page<Run> list(
            String merchant,
            @Nullable String provider,
            @Nullable LocalDate date,
            @Nullable CaseId supportCase,
            Page.Request page) {
        Condition wanted = DSL.and(
                shown(merchant),
                provider == null ? DSL.noCondition() : RECONCILIATIONS.PROVIDER.eq(provider),
                date == null ? DSL.noCondition() : overlaps(date, date),
                supportCase == null ? DSL.noCondition() : ledTo(merchant, supportCase));
        return database.read(sql ->
                        page.fetch(sql.selectFrom(RECONCILIATIONS).where(wanted), RECONCILIATIONS.ID, Sort.OLDEST))
                .map(Run::of);
    }

    public ReconciledDays days() {
        return new ReconciledDays(database);
    }

    /** The cases of a run's differences, also those that an earlier run opened. Each is paired with its status. */
    public Map<String, String> cases(String merchant, String id) {
        return database.read(sql -> sql.selectDistinct(CASES.ID, CASES.STATUS)
                .from(RECONCILIATION_CASES)
                .join(CASES)
                .on(CASES.MERCHANT.eq(merchant), CASES.TOPIC.eq(RECONCILIATION_CASES.TOPIC))
                .where(RECONCILIATION_CASES.MERCHANT.eq(merchant), RECONCILIATION_CASES.RUN.eq(id))
                .orderBy(CASES.ID)
                .fetchMap(CASES.ID, CASES.STATUS));
    }

    public RunFees fees() {
        return new RunFees(database);
    }

    /** Empty until the run has compared its whole day. */
    public Page<Difference> differences(String merchant, String id, Page.Request page) {
        long from = page.afterPlace(0);
        long last = Math.min(get(merchant, id).differences(), from + page.toFetch());
        return page.page(
                between(merchant, id, from, last).stream().map(Difference::of).toList(), Difference::id);
    }

    /** Every difference in turn, holding only a few at a time. */
    public void forEachDifference(String merchant, Run run, Consumer<Difference> action) {
        for (long after = 0; after < run.differences(); after += RunLines.BATCH_SIZE) {
            between(merchant, run.id(), after, after + RunLines.BATCH_SIZE)
                    .forEach(row -> action.accept(Difference.of(row)));
        }
    }

    ReconciliationsRecord row(String merchant, String id) {
        return database.read(sql -> sql.fetchOptional(RECONCILIATIONS, is(merchant, id)))
                .orElseThrow(() -> Rejection.notFound("reconciliation"));
    }

    static Condition is(String merchant, String id) {
        return RECONCILIATIONS.MERCHANT.eq(merchant).and(RECONCILIATIONS.ID.eq(id));
    }

    static Condition overlaps(LocalDate first, LocalDate last) {
        return RECONCILIATIONS
                .DAY
                .between(first.minusDays(DateRange.MAX_DAYS), last)
                .and(DSL.coalesce(RECONCILIATIONS.LAST_DAY, RECONCILIATIONS.DAY).ge(first));
    }

    static Condition ledTo(String merchant, CaseId supportCase) {
        return RECONCILIATIONS.ID.in(DSL.select(RECONCILIATION_CASES.RUN)
                .from(CASES)
                .join(RECONCILIATION_CASES)
                .on(RECONCILIATION_CASES.MERCHANT.eq(CASES.MERCHANT), RECONCILIATION_CASES.TOPIC.eq(CASES.TOPIC))
                .where(CASES.MERCHANT.eq(merchant), CASES.ID.eq(supportCase.value())));
    }

    List<ReconciliationDifferencesRecord> between(String merchant, String id, long after, long last) {
        return database.read(sql -> sql.selectFrom(RECONCILIATION_DIFFERENCES)
                .where(
                        RECONCILIATION_DIFFERENCES.MERCHANT.eq(merchant),
                        RECONCILIATION_DIFFERENCES.RUN.eq(id),
                        RECONCILIATION_DIFFERENCES.POSITION.gt(after),
                        RECONCILIATION_DIFFERENCES.POSITION.le(last))
                .orderBy(RECONCILIATION_DIFFERENCES.POSITION)
                .fetch());
    }

    static Condition shown(String merchant) {
        return RECONCILIATIONS.MERCHANT.eq(merchant).and(RECONCILIATIONS.STATUS.ne(EnumNames.of(Run.Status.READING)));
    }
}
