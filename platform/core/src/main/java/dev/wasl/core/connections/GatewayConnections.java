package dev.wasl.core.connections;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.jobs.PeriodicTask;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Http;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This host's connection for each account that has needed one. One whose account has changed or gone is closed when its
 * last call has ended, so that a reload leaves no outcome unknown.
 */
public final class GatewayConnections implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayConnections.class);

    /** All that a connection depends on. A reload makes new accounts, which are mostly the same in these. */
    private record Key(int account, Provider<?> provider, Object settings, Http client) {
        static Key of(GatewayAccount<?> account) {
            return new Key(account.id(), account.provider(), account.settings(), account.http());
        }
    }

    private record Entry(
            OpenConnection<?> open, GatewayAccount<?> account, AtomicInteger calls, AtomicBoolean ticking) {}

    private final Counters counters;
    private final Supplier<Merchants> merchants;
    private final Clock clock;
    private final BiConsumer<String, NewCase> openCase;
    private final Map<Key, Entry> entries = new ConcurrentHashMap<>();
    private final PeriodicTask ticks = new PeriodicTask("connections", this::tick);
    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("wasl-connection"));

    /** A gateway may say the same thing for every request, so alerts past this many waiting are dropped. */
    private final ThreadPoolExecutor alerts = new ThreadPoolExecutor(
            0,
            1,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(10_000),
            DaemonThreads.named("wasl-connection-alerts"),
            (alert, full) -> LOG.warn("A connection's alert was dropped, since too many are waiting"));

    public GatewayConnections(
            Counters counters, Supplier<Merchants> merchants, Clock clock, BiConsumer<String, NewCase> openCase) {
        this.counters = counters;
        this.merchants = merchants;
        this.clock = clock;
        this.openCase = openCase;
    }

    public void start() {
        ticks.startEverySecond();
    }

    /** Makes a call, with the account's connection if its plugin has a connector. It runs the plugin's code, so give it a time limit. */
    public <S, T> CompletableFuture<T> call(
            GatewayAccount<S> account, Account<S> with, Function<Account<S>, CompletableFuture<T>> call) {
        Connector<S> connector = account.provider().connector().orElse(null);
        if (connector == null) {
            return call.apply(with);
        }
        Entry entry = entries.compute(Key.of(account), (key, existing) -> {
            Entry used = existing == null
                    ? new Entry(open(account, connector), account, new AtomicInteger(), new AtomicBoolean())
                    : existing;
            used.calls().incrementAndGet();
            return used;
        });
        try {
            return call.apply(with.with(entry.open().connection()))
                    .whenComplete((result, failure) -> entry.calls().decrementAndGet());
        } catch (RuntimeException | Error e) {
            entry.calls().decrementAndGet();
            throw e;
        }
    }

    private <S> OpenConnection<S> open(GatewayAccount<S> account, Connector<S> connector) {
        return new OpenConnection<>(
                connector,
                account.settings(),
                account.guard(),
                account.dialer(),
                clock,
                counter -> next(account, counter),
                (subject, summary) -> alerts.execute(() -> openCase.accept(
                        account.merchant(),
                        new NewCase(
                                Case.Kind.CONNECTION_ALERT,
                                account.id() + "/" + account.masker().excerpt(subject),
                                Message.of(
                                        "connection_alert",
                                        "{0}: {1}",
                                        account.providerId(),
                                        account.masker().excerpt(summary))))));
    }

    private long next(GatewayAccount<?> account, String counter) {
        try {
            return counters.next(account.id(), counter);
        } catch (DataAccessException e) {
            throw new Http.NoAnswer("no number could be taken: " + Database.describe(e), false);
        }
    }

    private void tick() {
        entries.forEach((key, entry) -> {
            if (merchants
                    .get()
                    .account(key.account())
                    .map(Key::of)
                    .filter(key::equals)
                    .isEmpty()) {
                if (entries.computeIfPresent(key, (same, kept) -> kept.calls().get() == 0 ? null : kept) == null) {
                    threads.execute(entry.open()::close);
                }
            } else if (!entry.ticking().getAndSet(true)) {
                threads.execute(() -> tick(entry));
            }
        });
    }

    private static void tick(Entry entry) {
        try {
            entry.open().connection().tick();
        } catch (RuntimeException | LinkageError e) {
            LOG.warn(
                    "The connection of {} could not be kept alive: {}",
                    entry.account(),
                    entry.account().describe(e));
        } finally {
            entry.ticking().set(false);
        }
    }

    @Override
    public void close() {
        ticks.close();
        entries.values().forEach(entry -> entry.open().close());
        entries.clear();
        threads.shutdown();
        alerts.shutdown();
    }
}
