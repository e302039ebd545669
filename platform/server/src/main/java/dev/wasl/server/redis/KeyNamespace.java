package dev.wasl.server.redis;

import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.PeriodicTask;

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
    private final PeriodicTask task = new PeriodicTask("redis-namespace", this::refresh);
    private volatile String name;

    KeyNamespace(Database database) {
        this.database = database;
        this.name = read(database);
        task.startEverySecond();
    }

    String name() {
        return name;
    }

    /** In an outage the old name stays, since what was committed before it is still committed. */
    private void refresh() {
        name = read(database);
    }

    private static String read(Database database) {
        return database.read(sql -> sql.fetchSingle(NAME).get(0, String.class));
    }

    @Override
    public void close() {
        task.close();
    }
}
