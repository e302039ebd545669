package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import java.time.LocalDate;
import java.util.List;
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

    public Page<Run> list(String merchant, @Nullable String provider, @Nullable LocalDate date, Page.Request page) {
        List<Run> runs = database.read(sql -> sql.selectFrom(RECONCILIATIONS)
                .where(
                        shown(merchant),
                        provider == null ? DSL.noCondition() : RECONCILIATIONS.PROVIDER.eq(provider),
                        date == null ? DSL.noCondition() : RECONCILIATIONS.DAY.eq(date),
                        page.after(RECONCILIATIONS.ID))
                .orderBy(RECONCILIATIONS.ID)
                .limit(page.toFetch())
                .fetch(Run::of));
        return page.page(runs, Run::id);
    }

    /** The latest run of each account on each day from the first to the last, newest day first. */
    public List<Run> latest(String merchant, LocalDate first, LocalDate last) {
        return database.read(sql -> sql.select(RECONCILIATIONS.fields())
                .distinctOn(RECONCILIATIONS.DAY, RECONCILIATIONS.ACCOUNT_ID)
                .from(RECONCILIATIONS)
                .where(shown(merchant), RECONCILIATIONS.DAY.between(first, last))
                .orderBy(RECONCILIATIONS.DAY.desc(), RECONCILIATIONS.ACCOUNT_ID, RECONCILIATIONS.ID.desc())
                .fetch(row -> Run.of(row.into(RECONCILIATIONS))));
    }

    /** Empty until the run has compared its whole day. */
    public Page<Difference> differences(String merchant, String id, Page.Request page) {
        long from = page.afterPlace(0);
        long last = Math.min(get(merchant, id).differences(), from + page.toFetch());
        return page.page(between(merchant, id, from, last), Difference::id);
    }

    /** Every difference in turn, holding only a few at a time. */
    public void forEachDifference(String merchant, Run run, Consumer<Difference> action) {
        for (long after = 0; after < run.differences(); after += RunLines.BATCH_SIZE) {
            between(merchant, run.id(), after, after + RunLines.BATCH_SIZE).forEach(action);
        }
    }

    ReconciliationsRecord row(String merchant, String id) {
        return database.read(sql -> sql.fetchOptional(RECONCILIATIONS, is(merchant, id)))
                .orElseThrow(() -> Rejection.notFound("reconciliation"));
    }

    static Condition is(String merchant, String id) {
        return RECONCILIATIONS.MERCHANT.eq(merchant).and(RECONCILIATIONS.ID.eq(id));
    }

    private List<Difference> between(String merchant, String id, long after, long last) {
        return database.read(sql -> sql.selectFrom(RECONCILIATION_DIFFERENCES)
                .where(
                        RECONCILIATION_DIFFERENCES.MERCHANT.eq(merchant),
                        RECONCILIATION_DIFFERENCES.RUN.eq(id),
                        RECONCILIATION_DIFFERENCES.POSITION.gt(after),
                        RECONCILIATION_DIFFERENCES.POSITION.le(last))
                .orderBy(RECONCILIATION_DIFFERENCES.POSITION)
                .fetch(Difference::of));
    }

    private static Condition shown(String merchant) {
        return RECONCILIATIONS.MERCHANT.eq(merchant).and(RECONCILIATIONS.STATUS.ne(EnumNames.of(Run.Status.READING)));
    }
}
