package dev.wasl.core.jobs;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.support.Rejection;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** What runs each kind of job. All are added before the outbox starts. */
public final class JobHandlers {
    private static final Logger LOG = LoggerFactory.getLogger(JobHandlers.class);
    private static final int ATTEMPTS_BEFORE_STUCK = 5;

    private final Map<Class<?>, BiFunction<JobsRecord, JobPayload, Supplier<JobResult>>> byType = new HashMap<>();
    private final Function<JobPayload.Encoded, JobPayload> decoder;
    private BiConsumer<JobsRecord, Throwable> onStuck = (job, failure) -> {};

    public JobHandlers(Function<JobPayload.Encoded, JobPayload> decoder) {
        this.decoder = decoder;
    }

    /** The listener is told at each further failure of a job that keeps failing. The job is still tried again. */
    public void onStuck(BiConsumer<JobsRecord, Throwable> listener) {
        onStuck = listener;
    }

    /** A handler may run twice for one job. If it throws, the job is tried again. */
    public <T extends JobPayload> void add(Class<T> type, Function<Job<T>, JobResult> handler) {
        addStaged(type, job -> () -> handler.apply(job));
    }

    /** The first stage runs for all the jobs of a claim together, so that they can share a read. It must not block. */
    public <T extends JobPayload> void addStaged(Class<T> type, Function<Job<T>, Supplier<JobResult>> handler) {
        byType.put(
                type,
                (row, task) -> handler.apply(new Job<>(
                        row.getMerchant(),
                        row.getId(),
                        type.cast(task),
                        row.getAttempts(),
                        row.getHarmless() < row.getAttempts() - 1,
                        row.getCreatedAt(),
                        row.getRetryingSince())));
    }

    /** Fails unless every variant of the sealed type has a handler. */
    public void requireAll(Class<? extends JobPayload> sealed) {
        for (Class<?> variant : sealed.getPermittedSubclasses()) {
            requireNonNull(byType.get(variant), () -> "nothing runs " + variant);
        }
    }

    /** Runs the first stage, and returns the rest. Neither throws. */
    Supplier<JobResult> begin(JobsRecord row) {
        try {
            JobPayload task = decoder.apply(new JobPayload.Encoded(row.getKind(), row.getVersion(), row.getTask()));
            Supplier<JobResult> rest =
                    requireNonNull(byType.get(task.getClass())).apply(row, task);
            return () -> run(row, task.logFields(), rest);
        } catch (RuntimeException e) {
            return () -> run(row, Map.of(), () -> {
                throw e;
            });
        }
    }

    private JobResult run(JobsRecord row, Map<String, Object> logFields, Supplier<JobResult> work) {
        MDC.put("merchant", row.getMerchant());
        MDC.put("job", row.getKind());
        logFields.forEach((name, value) -> MDC.put(name, value.toString()));
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            if (e instanceof DataAccessException || e instanceof Rejection) {
                LOG.warn(
                        "{} {} of {} will be tried again: {}",
                        row.getKind(),
                        row.getTask(),
                        row.getMerchant(),
                        Database.describe(e));
            } else {
                LOG.error(
                        "{} {} of {} failed, and will be tried again",
                        row.getKind(),
                        row.getTask(),
                        row.getMerchant(),
                        e);
            }
            if (row.getAttempts() >= ATTEMPTS_BEFORE_STUCK && !isTemporary(e)) {
                onStuck.accept(row, e);
            }
            return JobResult.again(Job.backoff(row.getAttempts(), Duration.ofMinutes(10)));
        } finally {
            MDC.clear();
        }
    }

    private static boolean isTemporary(Throwable failure) {
        return Database.isOutage(failure)
                || Database.isRace(failure)
                || (failure instanceof Rejection rejection && rejection.code() == Rejection.Code.OVERLOADED);
    }
}
