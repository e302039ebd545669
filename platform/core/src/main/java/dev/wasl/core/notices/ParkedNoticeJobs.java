package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.PARKED_FINDINGS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.ApplyFacts;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.schema.tables.records.ParkedFindingsRecord;
import dev.wasl.core.store.FindingFormat;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.ReferenceWrite;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Message;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Tells a person of notices that still match no payment. */
public record ParkedNoticeJobs(
        Database database, Writer writer, OrderReader orderReader, Outbox outbox, Environment environment) {

    private static final int EXAMPLES = 3;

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
        followLeads(job.merchant(), overdue);
        // On a shared account only a reference of Wasl's own making is news: a restore may have lost its payment.
        Optional<GatewayAccount<?>> configured = environment.account(account);
        boolean shared =
                configured.filter(known -> known.bookkeeping().shared()).isPresent();
        List<String> examples = database
                .read(sql -> sql.select(PARKED_FINDINGS.REFERENCE)
                        .from(PARKED_FINDINGS)
                        .where(overdue)
                        .orderBy(PARKED_FINDINGS.PARKED_AT)
                        .limit(shared ? Integer.MAX_VALUE : EXAMPLES)
                        .fetch(PARKED_FINDINGS.REFERENCE))
                .stream()
                .filter(reference -> !shared || CheckoutKey.isWaslReference(reference))
                .limit(EXAMPLES)
                .toList();
        if (!examples.isEmpty()) {
            String provider = configured.map(GatewayAccount::providerId).orElse("a gateway");
            Message summary = Message.of(
                    "unmatched_notice",
                    "Verified notices from {0} match no payment, starting with {1}. They are kept, and applied if a payment is created with that gateway_reference.",
                    provider,
                    String.join(", ", examples));
            writer.openCase(
                    job.merchant(), new NewCase(Case.Kind.UNMATCHED_NOTICE, Integer.toString(account), summary));
        }
        if (shared || !examples.isEmpty()) {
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

    /**
     * A finding's lead had its payment asked about. If that showed a transaction which the finding names, the finding is
     * that payment's. If the finding was only a hint, asking was all that it called for.
     */
    private void followLeads(String merchant, Condition overdue) {
        for (var row : database.read(sql -> sql.select(PARKED_FINDINGS, PAYMENT_REFERENCES.PAYMENT_ID)
                .from(PARKED_FINDINGS)
                .join(PAYMENT_REFERENCES)
                .on(
                        PAYMENT_REFERENCES.REFERENCE.eq(DSL.jsonGetAttributeAsText(PARKED_FINDINGS.FINDING, "lead")),
                        PAYMENT_REFERENCES.ACCOUNT_ID.eq(PARKED_FINDINGS.ACCOUNT_ID),
                        PAYMENT_REFERENCES.MERCHANT.eq(merchant))
                .where(overdue, PAYMENT_REFERENCES.PAYMENT_ID.isNotNull())
                .fetch())) {
            ParkedFindingsRecord parked = row.value1();
            Finding finding = FindingFormat.read(parked.getFinding());
            PaymentId payment = new PaymentId(row.value2());
            Order order = orderReader.ofPayment(merchant, payment).order();
            if (finding.facts().stream()
                    .flatMap(fact -> ApplyFacts.transactionOf(fact).stream())
                    .anyMatch(id -> order.hasTransaction(payment, id))) {
                writer.commit(
                        new ReferenceWrite(order, payment, new ApplyFacts(payment, List.of()), finding.references()));
            } else if (finding.facts().stream().allMatch(Fact.Hint.class::isInstance)) {
                database.write(sql -> sql.executeUpdate(parked.setReported(true)));
            }
        }
    }
}
