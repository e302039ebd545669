package dev.wasl.core.cases;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Message;
import java.util.regex.Pattern;

/** Opens a case for a job that keeps failing. */
public record StuckJobs(Writer writer) {
    private static final Pattern PAYMENT = Pattern.compile("pay_[0-9A-Z]{26}");

    public void report(JobsRecord job, Throwable failure) {
        Message summary = Message.of(
                "job_failed",
                "The job {0} {1} keeps failing with {2}. The log has the cause.",
                Excerpt.of(job.getKind()),
                Excerpt.of(job.getId()),
                failure.getClass().getSimpleName());
        // Found in the text, since the task itself may be what cannot be read.
        PaymentId payment = PAYMENT.matcher(job.getTask().data())
                .results()
                .map(match -> new PaymentId(match.group()))
                .findFirst()
                .orElse(null);
        writer.tryOpenCase(
                job.getMerchant(), new NewCase(Case.Kind.JOB_FAILED, job.getId(), summary, payment, null, true));
    }
}
