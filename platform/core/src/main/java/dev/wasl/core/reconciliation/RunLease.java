package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.support.EnumNames;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.UpdateSetFirstStep;
import org.jooq.UpdateSetMoreStep;

/** One worker's hold on a run. Once another worker has taken the run, this one can write nothing more to it. */
record RunLease(
        Database database, ReconciliationsRecord run, GatewayAccount<?> account, ZoneId zone, Consumer<Run> progress) {
    /** Another worker has the run. */
    static final class Lost extends RuntimeException {}

    String merchant() {
        return run.getMerchant();
    }

    String id() {
        return run.getId();
    }

    RunPeriod period() {
        return RunPeriod.of(run, zone);
    }

    Statement.Coverage coverage() {
        if (run.getCoverage() != null) {
            return EnumNames.parse(Statement.Coverage.class, "coverage", run.getCoverage());
        }
        return isFrom(Run.Source.INQUIRIES) ? Statement.Coverage.CHARGES : Statement.Coverage.MOVEMENTS;
    }

    boolean isFrom(Run.Source source) {
        return run.getSource().equals(EnumNames.of(source));
    }

    /** Changes the run, and does the work in the same transaction. */
    void commit(
            Function<UpdateSetFirstStep<ReconciliationsRecord>, UpdateSetMoreStep<ReconciliationsRecord>> change,
            Consumer<DSLContext> work) {
        progress.accept(database.write(sql -> {
            ReconciliationsRecord changed = change.apply(sql.update(RECONCILIATIONS))
                    .where(Runs.is(merchant(), id()), RECONCILIATIONS.TURN.eq(run.getTurn()))
                    .returning()
                    .fetchOptional()
                    .orElseThrow(Lost::new);
            work.accept(sql);
            return Run.of(changed);
        }));
    }
}
