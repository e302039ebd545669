package dev.wasl.core.operators;

import static dev.wasl.core.schema.Tables.OPERATOR_ACTIONS;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.OperatorActions;
import dev.wasl.core.schema.tables.records.OperatorActionsRecord;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jooq.DSLContext;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The audit log of the console: who did what. It cannot be edited. */
public record Activity(Database database, Writer writer, Environment environment) {
    public enum Action {
        LOGIN,
        WRONG_PASSWORD,
        WRONG_CODE,
        USE_RECOVERY_CODE,
        SECOND_FACTOR_ON,
        SECOND_FACTOR_OFF,
        CHANGE_PASSWORD,
        INVITE,
        REVOKE_INVITATION,
        JOIN,
        CHANGE_ROLE,
        OFFER_RESET,
        RESET_LOGIN,
        REMOVE_MEMBER,
        LOGOUT,
        REFUND,
        CAPTURE,
        REMOVE_CARD,
        CANCEL,
        INQUIRE,
        MARK_PAID,
        TRANSFER,
        ADJUST,
        RESOLVE,
        REPLAY,
        REPLAY_SINCE,
        RECONCILE,

        RECORD_PAYOUT,
        DEPOSIT_PAYOUT,
        FAIL_PAYOUT,
        CANCEL_PAYOUT,
        BANK_STATEMENT,
        EXPORT,
        EVIDENCE,
        CREATE_LINK,
        CANCEL_LINK,
        CREATE_MERCHANT,
        CHANGE_MERCHANT,
        SUSPEND,
        RESUME,
        SAVE_ACCOUNT,
        REMOVE_ACCOUNT,
        ADD_KEY,
        REMOVE_KEY,
        ADD_ENDPOINT,
        CHANGE_ENDPOINT,
        ROTATE_ENDPOINT,
        REMOVE_ENDPOINT
    }

    /** @param formKey of the form that asked, if one did */
    public record Actor(
            String operator, String address, @Nullable String formKey) {}

    public record Entry(
            String id, String operator, String address, String action, String subject, String detail, Instant at) {}

    /** Returns false, and does nothing, if the same form was recorded before. The jobs commit with the record, so a form that is sent again queues them exactly once. */
    public boolean record(
            Collection<String> merchants,
            Actor actor,
            Action action,
            String subject,
            String detail,
            List<NewJob> jobs) {
        Caller caller = new Caller(
                actor.operator(),
                actor.formKey() == null ? null : new Caller.Idempotency("activity " + actor.formKey(), ""));
        List<CompletableFuture<Boolean>> recorded = merchants.stream()
                .map(merchant -> row(merchant, actor, action, subject, detail))
                .map(row -> writer.submit(new RecordAction(row, caller, jobs)))
                .toList();
        return recorded.stream().map(Batcher::await).toList().contains(true);
    }

    /** For a change that has a transaction of its own, so that the two commit together. */
    public void append(DSLContext sql, String merchant, Actor actor, Action action, String subject, String detail) {
        sql.executeInsert(row(merchant, actor, action, subject, detail));
    }

    private OperatorActionsRecord row(String merchant, Actor actor, Action action, String subject, String detail) {
        return new OperatorActionsRecord()
                .setMerchant(merchant)
                .setId(environment.ids().next("log"))
                .setOperator(actor.operator())
                .setAddress(actor.address())
                .setAction(EnumNames.of(action))
                .setSubject(Excerpt.of(subject))
                .setDetail(Excerpt.of(detail))
                .setActedAt(environment.now());
    }

    private record RecordAction(OperatorActionsRecord row, Caller caller, List<NewJob> jobs) implements Write<Boolean> {
        @Override
        public String merchant() {
            return row.getMerchant();
        }

        @Override
        public void declare(Locks locks) {
            locks.idempotencyKey(merchant(), caller);
        }

        @Override
        public Boolean apply(WriteTransaction transaction) {
            Receipt receipt = transaction.once(merchant(), caller, () -> {
                transaction
                        .sql()
                        .insertInto(OPERATOR_ACTIONS)
                        .set(row)
                        .onConflictDoNothing()
                        .execute();
                jobs.forEach(transaction::enqueue);
                return Receipt.of(merchant(), row.getId());
            });
            return receipt.subject().equals(row.getId());
        }
    }

    public record Filter(@Nullable Action action, @Nullable String operator, TimeRange time) {
        public static final Filter NONE = new Filter(null, null, TimeRange.ALL);
    }

    public Page<Entry> newest(String merchant, Filter filter, Page.Request page) {
        OperatorActions log = OPERATOR_ACTIONS;
        List<Entry> entries = database.read(sql -> sql.select(
                        log.ID, log.OPERATOR, log.ADDRESS, log.ACTION, log.SUBJECT, log.DETAIL, log.ACTED_AT)
                .from(log)
                .where(log.MERCHANT.eq(merchant), page.olderThan(log.ID))
                .and(filter.action() == null ? DSL.noCondition() : log.ACTION.eq(EnumNames.of(filter.action())))
                .and(filter.operator() == null ? DSL.noCondition() : log.OPERATOR.containsIgnoreCase(filter.operator()))
                .and(log.ID.between(
                        IdGenerator.floor("log", filter.time().from()),
                        IdGenerator.floor(
                                "log",
                                Collections.min(List.of(
                                        filter.time().to(), environment.now().plus(Duration.ofDays(365)))))))
                .orderBy(log.ID.desc())
                .limit(page.toFetch())
                .fetch(Records.mapping(Entry::new)));
        return page.page(entries, Entry::id);
    }
}
