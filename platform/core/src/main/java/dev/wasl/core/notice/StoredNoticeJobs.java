package dev.wasl.core.notice;

import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PARKED_FINDINGS;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.outbox.Outbox;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Evidence;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Looks after notices that were stored without being applied. */
public final class StoredNoticeJobs {
    private static final int PAGE = 50;

    private final Database database;
    private final Writer writer;
    private final Outbox outbox;
    private final Context context;

    public StoredNoticeJobs(Database database, Writer writer, Outbox outbox, Context context) {
        this.database = database;
        this.writer = writer;
        this.outbox = outbox;
        this.context = context;
    }

    /** One case for an account, so that another system's traffic on it is not thousands. */
    public Verdict reportParked(Job<Task.ReportParked> job) {
        int account = job.task().account();
        Duration patience = context.options().unmatchedAfter();
        Condition unreported = DSL.and(
                PARKED_FINDINGS.MERCHANT.eq(job.merchant()),
                PARKED_FINDINGS.ACCOUNT_ID.eq(account),
                PARKED_FINDINGS.REPORTED.isFalse());
        Condition overdue =
                unreported.and(PARKED_FINDINGS.PARKED_AT.le(context.now().minus(patience)));
        List<String> examples = database.read(sql -> sql.select(PARKED_FINDINGS.REFERENCE)
                .from(PARKED_FINDINGS)
                .where(overdue)
                .orderBy(PARKED_FINDINGS.PARKED_AT)
                .limit(3)
                .fetch(PARKED_FINDINGS.REFERENCE));
        if (!examples.isEmpty()) {
            String provider = context.merchants()
                    .get()
                    .account(account)
                    .map(GatewayAccount::providerId)
                    .orElse("a gateway");
            String summary = "Verified notices from " + provider + " match no payment, starting with "
                    + String.join(", ", examples)
                    + ". They are kept, and applied if a payment is created with that gateway_reference.";
            Batcher.await(writer.raise(
                    job.merchant(), new Incident(Case.Kind.UNMATCHED_NOTICE, Integer.toString(account), summary)));
            database.write(sql -> sql.update(PARKED_FINDINGS)
                    .set(PARKED_FINDINGS.REPORTED, true)
                    .where(overdue)
                    .execute());
        }
        // Later notices may have counted on this job, so one takes its place. Its topic keeps that to one.
        database.read(sql -> Optional.ofNullable(sql.fetchValue(DSL.select(DSL.min(PARKED_FINDINGS.PARKED_AT))
                        .from(PARKED_FINDINGS)
                        .where(unreported))))
                .ifPresent(oldest -> outbox.enqueue(List.of(NewJob.parkedReport(
                        job.merchant(), account, context.ids().next("job"), oldest.plus(patience)))));
        return Verdict.FINISHED;
    }

    /** They were verified when they came, so they are only read. Applying one twice does no harm. */
    public Verdict reread(Job<Task.Reread> job) {
        Optional<GatewayAccount<?>> account =
                context.merchants().get().account(job.task().account());
        if (account.isEmpty()) {
            return Verdict.again(job.backoff(Duration.ofHours(1)));
        }
        List<Evidence> page = List.of();
        do {
            page = unreadable(
                    account.get(),
                    page.isEmpty() ? "" : page.get(page.size() - 1).id());
            page.forEach(evidence -> reread(account.get(), evidence));
        } while (page.size() == PAGE);
        return Verdict.FINISHED;
    }

    private void reread(GatewayAccount<?> account, Evidence evidence) {
        List<Finding> findings;
        try {
            findings = account.read(evidence.notice()).findings();
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            Batcher.await(writer.raise(
                    account.merchant(), Evidence.unreadable(account.id(), evidence.id(), account.describe(e))));
            return;
        }
        // The stored row keeps its problem, as history; this copy of it is only recognised as a repeat.
        evidence.row().setProblem(null);
        Batcher.await(writer.hear(evidence, findings));
    }

    private List<Evidence> unreadable(GatewayAccount<?> account, String after) {
        return database.read(sql -> sql.select(NOTICES, NOTICE_BODIES)
                .from(NOTICES)
                .join(NOTICE_BODIES)
                .on(NOTICE_BODIES.MERCHANT.eq(NOTICES.MERCHANT), NOTICE_BODIES.ID.eq(NOTICES.BODY_ID))
                .where(
                        NOTICES.MERCHANT.eq(account.merchant()),
                        NOTICES.ACCOUNT_ID.eq(account.id()),
                        NOTICES.PROBLEM.isNotNull(),
                        NOTICES.ID.gt(after))
                .orderBy(NOTICES.ID)
                .limit(PAGE)
                .fetch(row -> new Evidence(row.value1(), row.value2())));
    }
}
