package dev.wasl.core.outbox;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.text.Codec;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What runs each kind of task. All are added before the outbox starts. */
public final class Handlers {
    private static final Logger LOG = LoggerFactory.getLogger(Handlers.class);

    private final Map<String, Function<JobsRecord, Supplier<Verdict>>> byKind = new HashMap<>();

    /** A handler may run twice for one job. If it throws, the job is tried again. */
    public <T extends Task> void add(Class<T> kind, Function<Job<T>, Verdict> handler) {
        addStaged(kind, job -> () -> handler.apply(job));
    }

    /** The first stage runs for all the jobs of a claim together, so that they can share a read. It must not block. */
    public <T extends Task> void addStaged(Class<T> kind, Function<Job<T>, Supplier<Verdict>> handler) {
        byKind.put(kind.getSimpleName(), row -> {
            T task = Codec.load(row.getTask(), kind);
            Supplier<Verdict> rest = handler.apply(new Job<>(
                    row.getMerchant(),
                    row.getId(),
                    task,
                    row.getAttempts(),
                    row.getHarmless() < row.getAttempts() - 1,
                    row.getCreatedAt()));
            return () -> {
                JobLog.about(task.payment());
                return rest.get();
            };
        });
    }

    /** Runs the first stage, and returns the rest. Neither throws. */
    Supplier<Verdict> begin(JobsRecord row) {
        try {
            Supplier<Verdict> rest = requireNonNull(byKind.get(row.getKind()), "this host has no handler for the job")
                    .apply(row);
            return () -> run(row, rest);
        } catch (RuntimeException e) {
            return () -> run(row, () -> {
                throw e;
            });
        }
    }

    private static Verdict run(JobsRecord row, Supplier<Verdict> work) {
        JobLog.begin(row);
        try {
            return work.get();
        } catch (DataAccessException | Refusal e) {
            LOG.warn(
                    "{} {} of {} will be tried again: {}",
                    row.getKind(),
                    row.getTask(),
                    row.getMerchant(),
                    Database.describe(e));
        } catch (RuntimeException | Error e) {
            LOG.error(
                    "{} {} of {} failed, and will be tried again", row.getKind(), row.getTask(), row.getMerchant(), e);
        } finally {
            JobLog.end();
        }
        return Verdict.again(Job.backoff(row.getAttempts(), Duration.ofMinutes(10)));
    }
}
