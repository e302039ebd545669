package dev.wasl.core.outbox;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Excerpt;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What runs each kind of task. All are added before the outbox starts. */
public final class Handlers {
    private static final Logger LOG = LoggerFactory.getLogger(Handlers.class);

    private static final int ATTEMPTS_BEFORE_A_CASE = 5;
    private static final Pattern PAYMENT = Pattern.compile("pay_[0-9A-Z]{26}");

    private final Map<String, Function<JobsRecord, Supplier<Verdict>>> byKind = new HashMap<>();

    private final BiConsumer<String, Incident> report;

    /** @param report opens a case for a merchant */
    public Handlers(BiConsumer<String, Incident> report) {
        this.report = report;
    }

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

    private Verdict run(JobsRecord row, Supplier<Verdict> work) {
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
            reportIfStuck(row, e);
        } catch (RuntimeException | Error e) {
            LOG.error(
                    "{} {} of {} failed, and will be tried again", row.getKind(), row.getTask(), row.getMerchant(), e);
            reportIfStuck(row, e);
        } finally {
            JobLog.end();
        }
        return Verdict.again(Job.backoff(row.getAttempts(), Duration.ofMinutes(10)));
    }

    /** The job goes on being tried, so that it ends by itself once its cause is mended. */
    private void reportIfStuck(JobsRecord row, Throwable failure) {
        boolean passing = Database.isOutage(failure)
                || Database.isRace(failure)
                || (failure instanceof Refusal refusal && refusal.code() == Refusal.Code.OVERLOADED);
        if (row.getAttempts() >= ATTEMPTS_BEFORE_A_CASE && !passing) {
            String summary = "The job " + row.getKind() + " " + row.getId() + " keeps failing with "
                    + failure.getClass().getSimpleName() + ". The log has the cause.";
            // The task itself may be what cannot be read.
            String payment = PAYMENT.matcher(row.getTask().data())
                    .results()
                    .map(match -> match.group())
                    .findFirst()
                    .orElse(null);
            report.accept(
                    row.getMerchant(),
                    new Incident(Case.Kind.JOB_FAILED, row.getId(), Excerpt.of(summary), payment, null, true));
        }
    }
}
