package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.JOBS;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.JobStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** How much work is waiting. */
public final class Backlogs {
    /** {@code waiting} counts the jobs that are due; {@code oldest} is when the first of them came due. */
    public record Depth(Lane lane, int waiting, Instant oldest) {}

    private record Limit(Lane lane, int most) {}

    private final Database database;
    private final Clock clock;
    private final LoadingCache<Limit, Boolean> full;

    public Backlogs(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
        this.full = Caffeine.newBuilder()
                .refreshAfterWrite(Duration.ofSeconds(1))
                .expireAfterWrite(Duration.ofSeconds(5))
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .build(limit -> database.read(sql -> sql.selectOne()
                        .from(JOBS)
                        .where(JOBS.LANE.eq(limit.lane().name()))
                        .orderBy(JOBS.DUE)
                        .limit(1)
                        .offset(limit.most() - 1)
                        .fetchOptional()
                        .isPresent()));
    }

    /** As of a second or so ago, since counting for each request would cost more than the request. */
    public boolean holdsAtLeast(Lane lane, int most) {
        return full.get(new Limit(lane, most));
    }

    /** Also counts jobs that wait for another try, from when they were made. Sweeps always do, so only due ones count. */
    public List<Depth> unfinished(Collection<Lane> lanes) {
        Condition due = JOBS.DUE.le(clock.instant());
        return database.read(sql -> lanes.stream()
                .flatMap(lane -> (lane.kind() == Lane.Kind.SWEEPS
                        ? depth(sql, lane, due, JOBS.DUE)
                        : depth(sql, lane, due.or(JOBS.ATTEMPTS.gt(0)), JOBS.CREATED_AT)))
                .toList());
    }

    private static Stream<Depth> depth(DSLContext sql, Lane lane, Condition counted, Field<Instant> since) {
        return sql
                .select(DSL.count(), DSL.min(since))
                .from(JOBS)
                .where(JOBS.LANE.eq(lane.name()), counted)
                .having(DSL.count().gt(0))
                .fetch(row -> new Depth(lane, row.value1(), row.value2()))
                .stream();
    }

    /** Of the lanes that have work due. */
    public List<Depth> depths(Predicate<Lane> wanted) {
        Instant now = clock.instant();
        return database.read(sql -> JobStore.dueLanes(sql, now).stream()
                .map(Lane::named)
                .filter(wanted)
                .flatMap(lane -> depth(sql, lane, JOBS.DUE.le(now), JOBS.DUE))
                .toList());
    }
}
