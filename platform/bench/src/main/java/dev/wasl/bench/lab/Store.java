package dev.wasl.bench.lab;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.bench.load.Aside;
import dev.wasl.core.support.Sleep;
import dev.wasl.server.config.DatabaseAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** One database, seen from outside the product. Wasl's tables need no schema name. */
public final class Store implements AutoCloseable {
    static {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    private final DatabaseAddress address;
    private final PGSimpleDataSource source = new PGSimpleDataSource();
    private @Nullable Connection connection;

    public Store(DatabaseAddress address) {
        this.address = address;
        source.setUrl(address.url());
        source.setUser(address.user().orElseThrow());
        source.setPassword(address.password().orElseThrow().reveal());
        source.setCurrentSchema("wasl");
    }

    public DatabaseAddress address() {
        return address;
    }

    /** Another connection, for the caller to close. */
    public Connection connect() throws SQLException {
        return source.getConnection();
    }

    /** One connection, made again if the server has restarted. */
    public synchronized DSLContext sql() {
        try {
            if (connection == null || !connection.isValid(0)) {
                connection = connect();
            }
            return DSL.using(connection);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public long number(String query, Object... values) {
        return requireNonNullElse(sql().fetchSingle(query, values).get(0, Long.class), 0L);
    }

    public List<String> texts(String query, Object... values) {
        return sql().fetch(query, values).getValues(0, String.class);
    }

    /** Of this kind of lane, due or not. */
    public long jobsIn(String lanes) {
        return number("select count(*) from jobs where lane like ?", lanes + "/%");
    }

    /** With indexes. */
    public long bytesIn(String schema) {
        return bytesByTable(schema).values().stream().mapToLong(bytes -> bytes).sum();
    }

    public Map<String, Long> bytesByTable(String schema) {
        return sql().fetch(
                        "select relname::text, pg_total_relation_size(oid) from pg_class where relkind = 'r' and relnamespace = ?::regnamespace",
                        schema)
                .intoMap(row -> row.get(0, String.class), row -> row.get(1, Long.class));
    }

    /** How many bytes the server has written to its write-ahead log. */
    public long logPosition() {
        return number("select pg_current_wal_insert_lsn() - '0/0'");
    }

    /** A host numbers the feed in the background, and that must not fall into another side's round. */
    public void awaitFeed() {
        if (!Await.within(Duration.ofMinutes(15), () -> number("select count(*) from unnumbered_events") == 0)) {
            throw new IllegalStateException("the feed was never numbered");
        }
    }

    /** Of the connections that were at work, sampled every 50 ms, the share that waited for another's lock. */
    public double lockWaitShareDuring(Runnable work) {
        CompletableFuture<Void> running = Aside.run(work);
        List<String> waits = new ArrayList<>();
        while (!running.isDone() && Sleep.of(Duration.ofMillis(50))) {
            waits.addAll(
                    texts(
                            "select coalesce(wait_event_type, '') from pg_stat_activity where datname = current_database() and state = 'active' and pid <> pg_backend_pid()"));
        }
        running.join();
        return (double) Collections.frequency(waits, "Lock") / waits.size();
    }

    /** Finishes what earlier work left to do, so that the next round does not pay for it. */
    public void settle() {
        sql().execute("vacuum");
        sql().execute("checkpoint");
    }

    @Override
    public synchronized void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }
}
