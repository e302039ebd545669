package dev.wasl.core.deliveries;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.SUBSCRIPTIONS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.jobs.PeriodicTask;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.Subscription;
import dev.wasl.core.schema.tables.records.SubscriptionsRecord;
import dev.wasl.core.store.Lane;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers which endpoints want which events, so that one that drops out of the configuration for a while misses
 * nothing. Its events are still queued, in a lane that only a host which has the subscription works on.
 */
public final class Subscriptions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);
    private static final Duration RETENTION = Duration.ofDays(7);
    private static final Duration RENEWAL_INTERVAL = Duration.ofHours(1);

    private static final BatchStatement<SubscriptionsRecord> RENEW = BatchStatement.insert(
            SUBSCRIPTIONS,
            insert -> insert.onConflict(SUBSCRIPTIONS.MERCHANT, SUBSCRIPTIONS.ENDPOINT, SUBSCRIPTIONS.EVENT_TYPE)
                    .doUpdate()
                    .set(
                            SUBSCRIPTIONS.SEEN_AT,
                            DSL.greatest(SUBSCRIPTIONS.SEEN_AT, DSL.excluded(SUBSCRIPTIONS.SEEN_AT))));

    private record View(Merchants configured, Set<Subscription> known, Merchants merged) {}

    private final Database database;
    private final Clock clock;
    private final Supplier<Merchants> configured;
    private final PeriodicTask task = new PeriodicTask("subscriptions", this::refresh);
    private final AtomicReference<View> view;
    private Set<Subscription> renewed = Set.of();
    private Instant renewedAt = Instant.EPOCH;
    private List<?> version = List.of();

    /** It only reads until {@link #start}, so a command that is run with a draft of the file leaves no trace. */
    public Subscriptions(Database database, Clock clock, Supplier<Merchants> configured) {
        this.database = database;
        this.clock = clock;
        this.configured = configured;
        view = new AtomicReference<>(viewOf(configured.get(), load()));
    }

    /** The configuration, with the subscriptions that it lacks. */
    public Merchants merchants() {
        View last = requireNonNull(view.get());
        return (last.configured().equals(configured.get())
                        ? last
                        : view.updateAndGet(each -> viewOf(configured.get(), each.known())))
                .merged();
    }

    private static View viewOf(Merchants configured, Set<Subscription> known) {
        return new View(configured, known, configured.withKnownSubscriptions(known));
    }

    public void start() {
        refresh();
        task.startEverySecond();
    }

    /** Records this host's subscriptions, forgets those that no host has had for a week, and reads the others'. */
    public synchronized void refresh() {
        Instant now = clock.instant();
        Set<Subscription> current = configured.get().subscriptions();
        if (!current.equals(renewed) || Duration.between(renewedAt, now).abs().compareTo(RENEWAL_INTERVAL) >= 0) {
            // Those that were just removed were in use until now. They are sorted so that two hosts cannot deadlock.
            Writes renewal = new Writes();
            renewal.add(
                    RENEW,
                    Stream.concat(current.stream(), renewed.stream())
                            .distinct()
                            .map(seen -> new SubscriptionsRecord()
                                    .setMerchant(seen.subscriber())
                                    .setEndpoint(seen.endpoint())
                                    .setEventType(seen.eventType())
                                    .setSeenAt(now))
                            .sorted()
                            .toList());
            database.write(sql -> {
                renewal.execute(sql);
                // Not at the start, since no host may have been running to renew them.
                return renewedAt.equals(Instant.EPOCH) ? 0 : forget(sql, now.minus(RETENTION));
            });
            renewed = current;
            renewedAt = now;
        }
        List<?> latest = database.read(sql -> sql.select(DSL.count(), DSL.max(SUBSCRIPTIONS.SEEN_AT))
                .from(SUBSCRIPTIONS)
                .fetchSingle()
                .intoList());
        if (!latest.equals(version)) {
            Set<Subscription> known = load();
            view.updateAndGet(any -> viewOf(configured.get(), known));
            version = latest;
        }
    }

    /**
     * An endpoint that is still there no longer wants the type, so those events are dropped. The events of one that is
     * gone now run, fail and open a case.
     */
    private static int forget(DSLContext sql, Instant before) {
        List<Subscription> old = sql.deleteFrom(SUBSCRIPTIONS)
                .where(SUBSCRIPTIONS.SEEN_AT.lt(before))
                .returning()
                .fetch(Subscriptions::of);
        for (Subscription each : old) {
            if (sql.fetchExists(
                    SUBSCRIPTIONS,
                    SUBSCRIPTIONS.MERCHANT.eq(each.subscriber()),
                    SUBSCRIPTIONS.ENDPOINT.eq(each.endpoint()))) {
                int dropped = sql.deleteFrom(JOBS)
                        .where(JOBS.LANE.eq(Lane.missed(each).name()))
                        .execute();
                LOG.info(
                        "Endpoint {} of {} has not listed {} for a week, so {} such events are not sent",
                        each.endpoint(),
                        each.subscriber(),
                        each.eventType(),
                        dropped);
            }
        }
        return old.size();
    }

    private Set<Subscription> load() {
        return Set.copyOf(database.read(sql -> sql.selectFrom(SUBSCRIPTIONS).fetch(Subscriptions::of)));
    }

    private static Subscription of(SubscriptionsRecord row) {
        return new Subscription(row.getMerchant(), row.getEndpoint(), row.getEventType());
    }

    @Override
    public void close() {
        task.close();
    }
}
