package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.PARKED_FINDINGS;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Tells a person of notices that still match no payment. */
public record ParkedNoticeJobs(Database database, Writer writer, Outbox outbox, Environment environment) {

    /** One case for an account, so that another system's traffic on it is not thousands. */
    public JobResult reportParked(Job<Task.ReportParked> job) {
        int account = job.task().account();
        Duration timeout = environment.options().unmatchedAfter();
        Condition unreported = DSL.and(
                PARKED_FINDINGS.MERCHANT.eq(job.merchant()),
                PARKED_FINDINGS.ACCOUNT_ID.eq(account),
                PARKED_FINDINGS.REPORTED.isFalse());
        Condition overdue =
                unreported.and(PARKED_FINDINGS.PARKED_AT.le(environment.now().minus(timeout)));
        List<String> examples = database.read(sql -> sql.select(PARKED_FINDINGS.REFERENCE)
                .from(PARKED_FINDINGS)
                .where(overdue)
                .orderBy(PARKED_FINDINGS.PARKED_AT)
                .limit(3)
                .fetch(PARKED_FINDINGS.REFERENCE));
        if (!examples.isEmpty()) {
            String provider = environment
                    .merchants()
                    .get()
                    .account(account)
                    .map(GatewayAccount::providerId)
                    .orElse("a gateway");
            String summary = "Verified notices from " + provider + " match no payment, starting with "
                    + String.join(", ", examples)
                    + ". They are kept, and applied if a payment is created with that gateway_reference.";
            writer.openCase(
                    job.merchant(), new NewCase(Case.Kind.UNMATCHED_NOTICE, Integer.toString(account), summary));
            database.write(sql -> sql.update(PARKED_FINDINGS)
                    .set(PARKED_FINDINGS.REPORTED, true)
                    .where(overdue)
                    .execute());
        }
        // Later notices may have counted on this job, so one takes its place. Its topic keeps that to one.
        database.read(sql -> Optional.ofNullable(sql.fetchValue(DSL.select(DSL.min(PARKED_FINDINGS.PARKED_AT))
                        .from(PARKED_FINDINGS)
                        .where(unreported))))
                .ifPresent(oldest -> outbox.enqueue(List.of(new Task.ReportParked(account)
                        .toJob(job.merchant(), environment.ids().next("job"), oldest.plus(timeout)))));
        return JobResult.FINISHED;
    }
}
