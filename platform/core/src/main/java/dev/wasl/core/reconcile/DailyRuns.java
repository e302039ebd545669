package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.ledger.Day;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Lane;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.request.Caller;
import dev.wasl.core.write.Context;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * Reconciles each account every day. An account has one job, which starts a day's run and leaves the next day's job
 * behind. So days that were missed while Wasl was down follow at once, in order.
 */
public final class DailyRuns {
    /** Gateways list a day's last movements late. */
    private static final Duration AFTER_MIDNIGHT = Duration.ofHours(3);

    /** How long the days of an account that has left the configuration, or lost its plugin, wait for it to come back. */
    private static final Duration PATIENCE = Duration.ofDays(30);

    private static final Condition CLOSES_A_DAY = JOBS.KIND.eq(Task.CloseDay.class.getSimpleName());

    private final Database database;
    private final RunStore store;
    private final Context context;

    public DailyRuns(Database database, Context context) {
        this.database = database;
        this.store = new RunStore(database, context);
        this.context = context;
    }

    /** Starts with today for each account that has no job yet, and stops the others'. Any number of hosts may do this at once. */
    public void schedule(Predicate<Merchant> wanted) {
        Map<Boolean, List<Merchant>> merchants =
                context.merchants().get().all().stream().collect(Collectors.partitioningBy(wanted));
        database.write(sql -> {
            sql.deleteFrom(JOBS)
                    .where(closing(merchants.getOrDefault(false, List.of())))
                    .execute();
            List<Merchant> daily = merchants.getOrDefault(true, List.of());
            Set<String> scheduled =
                    sql.select(JOBS.LANE).from(JOBS).where(closing(daily)).fetchSet(JOBS.LANE);
            List<NewJob> jobs = new ArrayList<>();
            for (Merchant merchant : daily) {
                Day today = new Day(LocalDate.ofInstant(context.now(), merchant.zone()), merchant.zone());
                merchant.accounts().values().stream()
                        .filter(account -> !scheduled.contains(laneOf(account).name()))
                        .forEach(account -> jobs.add(job(account, today, true)));
            }
            return enqueue(sql, jobs);
        });
    }

    public Verdict closeDay(Job<Task.CloseDay> job) {
        Merchants merchants = context.merchants().get();
        Optional<GatewayAccount<?>> account = merchants.account(job.task().account());
        if (account.isEmpty()) {
            return context.now().isAfter(job.createdAt().plus(PATIENCE))
                    ? Verdict.FINISHED
                    : Verdict.again(job.backoff(Duration.ofHours(1)));
        }
        Day day = new Day(
                job.task().day(),
                merchants.merchant(job.merchant()).orElseThrow().zone());
        if (context.now().isBefore(day.end().plus(AFTER_MIDNIGHT))) {
            return Verdict.again(Duration.between(context.now(), day.end().plus(AFTER_MIDNIGHT)));
        }
        database.write(sql -> {
            Reconciliations.sourceOf(account.get()).ifPresent(source -> {
                // The overlap: the day before is compared again, for what its report listed late.
                if (source == Run.Source.REPORT && !job.task().first() && !startedAfter(sql, account.get(), day)) {
                    start(sql, job, account.get(), day.plus(-1), source);
                }
                start(sql, job, account.get(), day, source);
            });
            return enqueue(sql, List.of(job(account.get(), day.plus(1), false)));
        });
        return Verdict.FINISHED;
    }

    /** For a clock that was wrongly ahead: drops the runs of days that have not ended, and goes on from the first. */
    public void forgetFutureDays() {
        Instant now = context.now();
        database.write(sql -> {
            List<NewJob> jobs = new ArrayList<>();
            for (Merchant merchant : context.merchants().get().all()) {
                Day open = new Day(LocalDate.ofInstant(now.minus(AFTER_MIDNIGHT), merchant.zone()), merchant.zone());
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
    private static boolean startedAfter(DSLContext sql, GatewayAccount<?> account, Day day) {
        return sql.fetchExists(
                RECONCILIATIONS,
                RECONCILIATIONS.MERCHANT.eq(account.merchant()),
                RECONCILIATIONS.DAY.eq(day.date().minusDays(1)),
                RECONCILIATIONS.ACCOUNT_ID.eq(account.id()),
                RECONCILIATIONS.ACTOR.eq(Caller.WASL.actor()),
                RECONCILIATIONS.CREATED_AT.ge(day.end()));
    }

    /** The key makes a job that runs twice start nothing twice. Earlier days come due first. */
    private void start(DSLContext sql, Job<?> job, GatewayAccount<?> account, Day day, Run.Source source) {
        Caller caller = new Caller(Caller.WASL.actor(), new Caller.Idempotency(job.id() + "/" + day.date(), ""));
        store.insert(sql, store.newRun(account, day.date(), source, caller), day.end());
    }

    private int enqueue(DSLContext sql, List<NewJob> jobs) {
        Writes writes = new Writes();
        NewJob.insert(writes, jobs, context.now());
        writes.execute(sql);
        return jobs.size();
    }

    private static NewJob job(GatewayAccount<?> account, Day day, boolean first) {
        return new NewJob(
                account.merchant(),
                "day/" + account.id() + "/" + day.date(),
                laneOf(account),
                new Task.CloseDay(account.id(), day.date(), first),
                day.end().plus(AFTER_MIDNIGHT),
                null);
    }

    private static Condition closing(List<Merchant> merchants) {
        return CLOSES_A_DAY.and(JOBS.LANE.in(merchants.stream()
                .flatMap(merchant -> merchant.accounts().values().stream())
                .map(account -> laneOf(account).name())
                .toList()));
    }

    private static Lane laneOf(GatewayAccount<?> account) {
        return Lane.of(Lane.Kind.REPORTS, account.id());
    }
}
