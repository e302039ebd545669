package dev.wasl.core.operator;

import static dev.wasl.core.schema.Tables.OPERATOR_ACTIONS;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Query;
import dev.wasl.core.database.Writes;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.request.Page;
import dev.wasl.core.schema.tables.records.OperatorActionsRecord;
import dev.wasl.core.text.Excerpt;
import dev.wasl.core.text.Names;
import dev.wasl.core.write.Context;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The record of who did what, which cannot be edited. */
public record Activity(Database database, Context context) {
    public enum Action {
        LOGIN,
        WRONG_PASSWORD,
        LOGOUT,
        REFUND,
        CANCEL,
        INQUIRE,
        RESOLVE,
        REPLAY,
        REPLAY_SINCE,
        RECONCILE,
        EXPORT,
        EVIDENCE
    }

    /** @param formKey of the form that asked, if one did */
    public record Actor(
            String operator, String address, @Nullable String formKey) {}

    /** Returns false, and records nothing, if the same form was recorded before. */
    public boolean record(Collection<String> merchants, Actor actor, Action action, String subject, String detail) {
        return record(merchants, actor, action, subject, detail, List.of());
    }

    /** The jobs commit with the record, so a form that is sent again queues them exactly once. */
    public boolean record(
            Collection<String> merchants,
            Actor actor,
            Action action,
            String subject,
            String detail,
            List<NewJob> jobs) {
        List<OperatorActionsRecord> rows = merchants.stream()
                .map(merchant -> new OperatorActionsRecord(
                        merchant,
                        context.ids().next("log"),
                        actor.formKey(),
                        actor.operator(),
                        actor.address(),
                        Names.of(action),
                        Excerpt.of(subject),
                        Excerpt.of(detail),
                        context.now()))
                .toList();
        return database.write(sql -> {
            boolean first = !Query.insert(OPERATOR_ACTIONS, rows, "do nothing")
                    .fetch(sql)
                    .isEmpty();
            if (first && !jobs.isEmpty()) {
                Writes writes = new Writes();
                NewJob.insert(writes, jobs, context.now());
                new Pipeline(sql).write(writes).flush();
            }
            return first;
        });
    }

    public Page<OperatorActionsRecord> newest(String merchant, Page.Request page) {
        List<OperatorActionsRecord> actions = database.read(sql -> sql.selectFrom(OPERATOR_ACTIONS)
                .where(OPERATOR_ACTIONS.MERCHANT.eq(merchant), page.olderThan(OPERATOR_ACTIONS.ID))
                .orderBy(OPERATOR_ACTIONS.ID.desc())
                .limit(page.toFetch())
                .fetch());
        return page.page(actions, OperatorActionsRecord::getId);
    }
}
