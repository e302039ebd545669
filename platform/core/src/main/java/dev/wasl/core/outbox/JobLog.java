package dev.wasl.core.outbox;

import dev.wasl.core.schema.tables.records.JobsRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The fields that every line carries while a job runs on this thread. */
public final class JobLog {
    private JobLog() {}

    static void begin(JobsRecord job) {
        MDC.put("merchant", job.getMerchant());
        MDC.put("job", job.getKind());
    }

    /** For a job whose task does not name its payment, as soon as it has found it. */
    public static void about(@Nullable String payment) {
        MDC.put("payment", payment);
    }

    static void end() {
        MDC.clear();
    }
}
