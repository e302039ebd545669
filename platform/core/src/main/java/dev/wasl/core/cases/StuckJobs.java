package dev.wasl.core.cases;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Excerpt;
import java.util.regex.Pattern;

/** Opens a case for a job that keeps failing. */
public record StuckJobs(Writer writer) {
    private static final Pattern PAYMENT = Pattern.compile("pay_[0-9A-Z]{26}");

    public void report(JobsRecord job, Throwable failure) {
        String summary = "The job " + job.getKind() + " " + job.getId() + " keeps failing with "
                + failure.getClass().getSimpleName() + ". The log has the cause.";
        // Found in the text, since the task itself may be what cannot be read.
        PaymentId payment = PAYMENT.matcher(job.getTask().data())
                .results()
                .map(match -> new PaymentId(match.group()))
                .findFirst()
                .orElse(null);
        writer.tryOpenCase(
                job.getMerchant(),
                new NewCase(Case.Kind.JOB_FAILED, job.getId(), Excerpt.of(summary), payment, null, true));
    }
}
