package dev.wasl.server.redis;

import dev.wasl.core.database.Database;
import dev.wasl.core.support.DaemonThreads;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jooq.exception.DataAccessException;

/**
 * Names this database as it now is. The name is the same for all its hosts, and changes whenever a remembered answer
 * could be wrong: in a copy, and after a restart, a failover, a restore or an erasure.
 */
final class KeyNamespace implements AutoCloseable {
    private static final String NAME = """
            select concat_ws(' ', extract(epoch from pg_postmaster_start_time()), current_database(),
                'wasl.events'::regclass::oid,
                (select extract(epoch from max(restored_at)) from wasl.restores),
                (select extract(epoch from max(erased_at)) from wasl.erasures))""";

    private final Database database;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("wasl-redis-namespace"));
    private volatile String name;

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
    KeyNamespace(Database database) {
        this.database = database;
        this.name = read(database);
        timer.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS);
    }

    String name() {
        return name;
    }

    private void refresh() {
        try {
            name = read(database);
        } catch (DataAccessException expected) {
            // What was committed before an outage is still committed during it.
        }
    }

    private static String read(Database database) {
        return database.read(sql -> sql.fetchSingle(NAME).get(0, String.class));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
