package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.TaskFormat;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Reconciles each account every day. An account has one job, which starts a day's run and leaves the next day's job
 * behind. So days that were missed while Wasl was down follow at once, in order.
 */
public final class DailyRuns {
    /** Gateways list a day's last movements late. */
    private static final Duration AFTER_MIDNIGHT = Duration.ofHours(3);

    /** How long the days of an account that has left the configuration, or lost its plugin, wait for it to come back. */
    private static final Duration TIMEOUT = Duration.ofDays(30);

    private static final Condition CLOSES_A_DAY = JOBS.KIND.eq(TaskFormat.CLOSE_DAY);

    private final Database database;
    private final RunStore store;
    private final Writer writer;
    private final Environment environment;

    public DailyRuns(Database database, Writer writer, Environment environment) {
        this.writer = writer;
        this.database = database;
        this.store = new RunStore(database, environment);
        this.environment = environment;
    }

    /** Starts with today for each account that has no job yet, and stops the others'. Any number of hosts may do this at once. */
    public void schedule(Collection<Merchant> among, Predicate<Merchant> wanted) {
        Map<Boolean, List<Merchant>> merchants = among.stream().collect(Collectors.partitioningBy(wanted));
        database.write(sql -> {
            sql.deleteFrom(JOBS)
                    .where(closing(merchants.getOrDefault(false, List.of())))
                    .execute();
            List<Merchant> daily = merchants.getOrDefault(true, List.of());
            Set<String> scheduled =
                    sql.select(JOBS.LANE).from(JOBS).where(closing(daily)).fetchSet(JOBS.LANE);
            List<NewJob> jobs = new ArrayList<>();
            for (Merchant merchant : daily) {
                MerchantDay today = MerchantDay.of(environment.now(), merchant.zone());
                merchant.accounts().values().stream()
                        .filter(account -> !scheduled.contains(laneOf(account).name()))
                        .forEach(account -> jobs.add(job(account, today, true)));
            }
            return enqueue(sql, jobs);
        });
    }

    public JobResult closeDay(Job<Task.CloseDay> job) {
        Optional<GatewayAccount<?>> account = environment.account(job.task().account());
        if (account.isEmpty()) {
            return environment.now().isAfter(job.createdAt().plus(TIMEOUT))
                    ? JobResult.FINISHED
                    : JobResult.again(job.backoff(Duration.ofHours(1)));
        }
        MerchantDay day = new MerchantDay(
                job.task().day(),
                environment.merchant(job.merchant()).orElseThrow().zone());
        if (environment.now().isBefore(day.end().plus(AFTER_MIDNIGHT))) {
            return JobResult.again(Duration.between(environment.now(), day.end().plus(AFTER_MIDNIGHT)));
        }
        Reconciliations.sourceOf(account.get()).ifPresent(source -> {
            // The day before is compared again, for what its report listed late.
            if (source == Run.Source.REPORT
                    && !job.task().first()
                    && !database.read(sql -> startedAfter(sql, account.get(), day))) {
                start(job, account.get(), day.plus(-1), source);
            }
            start(job, account.get(), day, source);
        });
        database.write(sql -> enqueue(sql, List.of(job(account.get(), day.plus(1), false))));
        return JobResult.FINISHED;
    }

    /** For a clock that was wrongly ahead: drops the runs of days that have not ended, and goes on from the first. */
    public void forgetFutureDays() {
        Instant now = environment.now();
        database.write(sql -> {
            List<NewJob> jobs = new ArrayList<>();
            for (Merchant merchant : environment.merchants().get().all()) {
                MerchantDay open = MerchantDay.of(now.minus(AFTER_MIDNIGHT), merchant.zone());
                sql.fetch(
                                RECONCILIATIONS,
                                RECONCILIATIONS.MERCHANT.eq(merchant.id()),
                                RECONCILIATIONS.DAY.ge(open.date()),
                                RECONCILIATIONS.CREATED_AT.gt(now),
                                RECONCILIATIONS.ACTOR.eq(Caller.WASL.actor()))
                        .forEach(run -> RunStore.delete(sql, run));
                for (GatewayAccount<?> account : merchant.accounts().values()) {
                    if (sql.deleteFrom(JOBS)
                                    .where(
                                            CLOSES_A_DAY,
                                            JOBS.LANE.eq(laneOf(account).name()),
                                            JOBS.CREATED_AT.gt(now),
                                            JOBS.ID.gt(job(account, open, false).id()))
                                    .execute()
                            > 0) {
                        jobs.add(job(account, open, false));
                    }
                }
            }
            return enqueue(sql, jobs);
        });
    }

    /** While catching up, the run of the day before is itself late enough. */
    private static boolean startedAfter(DSLContext sql, GatewayAccount<?> account, MerchantDay day) {
        return sql.fetchExists(
                RECONCILIATIONS,
                RECONCILIATIONS.MERCHANT.eq(account.merchant()),
                RECONCILIATIONS.DAY.eq(day.date().minusDays(1)),
                RECONCILIATIONS.ACCOUNT_ID.eq(account.id()),
                RECONCILIATIONS.ACTOR.eq(Caller.WASL.actor()),
                RECONCILIATIONS.CREATED_AT.ge(day.end()));
    }

    /** The key makes a job that runs twice start nothing twice. Earlier days come due first. */
    private void start(Job<?> job, GatewayAccount<?> account, MerchantDay day, Run.Source source) {
        Caller caller = new Caller(
                Caller.WASL.actor(), new Caller.Idempotency(job.id() + "/" + job.createdAt() + "/" + day.date(), ""));
        writer.commit(
                new QueueRun(store, store.newRun(account, day.date(), day.date(), source, caller), day.end(), caller));
    }

    private int enqueue(DSLContext sql, List<NewJob> jobs) {
        Writes writes = new Writes();
        NewJob.insert(writes, jobs, environment.now());
        writes.execute(sql);
        return jobs.size();
    }

    private static NewJob job(GatewayAccount<?> account, MerchantDay day, boolean first) {
        return new NewJob(
                account.merchant(),
                "day/" + account.id() + "/" + day.date(),
                laneOf(account).name(),
                new Task.CloseDay(account.id(), day.date(), first),
                day.end().plus(AFTER_MIDNIGHT),
                null);
    }

    private static Condition closing(List<Merchant> merchants) {
        return CLOSES_A_DAY.and(JOBS.LANE.eq(DSL.any(merchants.stream()
                .flatMap(merchant -> merchant.accounts().values().stream())
                .map(account -> laneOf(account).name())
                .toArray(String[]::new))));
    }

    private static Lane laneOf(GatewayAccount<?> account) {
        return Lane.of(Lane.Kind.REPORTS, account.id());
    }
}
