package dev.wasl.core.database;

import dev.wasl.core.schema.Wasl;
import dev.wasl.core.support.Excerpt;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.Name;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.conf.Settings;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;

/**
 * The only way to a connection. It keeps no session state, so it works behind a pooler in transaction mode. Failures
 * are {@link DataAccessException}s.
 */
public final class Database {
    /**
     * A commit is durable even where the server's default is not; a stricter default is kept.
     *
     * <p>A repeat writes nothing, and such a commit does not wait for a standby. Yet what it read may be a commit that
     * never reached one. So where there are standbys, an empty message makes every commit wait.
     */
    private static final String WRITE_SETTINGS = """
            select set_config('lock_timeout', '3s', true),
                   set_config('idle_in_transaction_session_timeout', '15s', true),
                   case when current_setting('synchronous_commit') in ('off', 'local')
                        then set_config('synchronous_commit', 'on', true) end,
                case when current_setting('synchronous_standby_names') <> ''
                    then set_config('client_min_messages', 'warning', true) || pg_logical_emit_message(true, 'wasl', ''::text)::text end""";

    /** Planning would cost more than running. A plan made while a table was small must not scan it once it is large. */
    static final String KEEP_PLANS = """
            set_config('plan_cache_mode', 'force_generic_plan', true),
              set_config('enable_seqscan', 'off', true),
              set_config('enable_bitmapscan', 'off', true),
              set_config('jit', 'off', true)""";

    private static final String KEYED_WRITE_SETTINGS = WRITE_SETTINGS + ", " + KEEP_PLANS;

    private static final ThreadLocal<Boolean> HOLDING = ThreadLocal.withInitial(() -> false);
    private static final Settings SETTINGS = settings();

    static {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    private final DataSource source;

    public Database(DataSource source) {
        this.source = source;
    }

    static Settings settings() {
        return new Settings().withExecuteLogging(false).withAttachRecords(false);
    }

    /** Each statement on its own, seeing what is committed when it starts. */
    public <T> T read(Function<DSLContext, T> work) {
        if (HOLDING.get()) {
            throw new IllegalStateException("a second connection on one thread could starve the pool");
        }
        try (Connection connection = source.getConnection()) {
            HOLDING.set(true);
            return work.apply(DSL.using(connection, SQLDialect.POSTGRES, SETTINGS));
        } catch (SQLException e) {
            throw new DataAccessException("the database does not answer: " + e.getMessage(), e);
        } finally {
            HOLDING.set(false);
        }
    }

    /** One durable transaction. */
    public <T> T write(Function<DSLContext, T> work) {
        return transaction(WRITE_SETTINGS, pipeline -> work.apply(pipeline.sql()));
    }

    /**
     * One durable transaction whose statements find rows only by key, so that their plans can be kept. Its beginning and
     * its commit travel with the first and the last of them.
     */
    public <T> T writeByKey(Function<Pipeline, T> work) {
        return transaction(KEYED_WRITE_SETTINGS, work);
    }

    /** One durable transaction that reads nothing. */
    public void apply(Consumer<Writes> statements) {
        Writes writes = new Writes();
        statements.accept(writes);
        transaction(WRITE_SETTINGS, pipeline -> pipeline.write(writes));
    }

    /**
     * Commits a write that needs a new page on the disk, and leaves nothing behind. An update would not do: on a full
     * disk it succeeds for as long as its page has room.
     */
    public void checkWritable() {
        Name scratch = Wasl.WASL.getQualifiedName().append("readiness_check");
        transaction(
                WRITE_SETTINGS,
                pipeline -> pipeline.run("create table " + scratch + " as select 1 as one")
                        .run("drop table " + scratch));
    }

    /** Reads that all see the same moment. Only here can a cursor stream. */
    public <T> T snapshot(Function<DSLContext, T> work) {
        return transaction(
                "set transaction isolation level repeatable read, read only", pipeline -> work.apply(pipeline.sql()));
    }

    private <T> T transaction(String opening, Function<Pipeline, T> work) {
        return read(sql -> sql.transactionResult(transaction -> {
            Pipeline pipeline = new Pipeline(transaction.dsl()).run(opening);
            T result = work.apply(pipeline);
            pipeline.commit();
            return result;
        }));
    }

    /** For a database that may be empty, or have an older schema. */
    public static boolean exists(DSLContext sql, Table<?> table) {
        return sql.fetchValue(
                        "select to_regclass(?)::text", table.getQualifiedName().toString())
                != null;
    }

    /** Every network call starts with this, so that a slow peer can never hold a lock or a connection. */
    public static void requireNoConnection() {
        if (HOLDING.get()) {
            throw new IllegalStateException("a network call was made while a database connection was held");
        }
    }

    /** Whether the wait for a connection ran out, so that trying again at once would only wait again. */
    public static boolean isUnreachable(Throwable failure) {
        return failure.getCause() instanceof SQLTransientConnectionException;
    }

    /** Whether the database or the connection to it failed, as against one statement having failed. */
    public static boolean isOutage(Throwable failure) {
        return failure instanceof DataAccessException access
                && (isUnreachable(failure)
                        || access.sqlState().startsWith("08")
                        || access.sqlState().startsWith("57P"));
    }

    /** Whether the transaction lost a race that a second try would see the winner of. */
    public static boolean isRace(Throwable failure) {
        return failure instanceof DataAccessException access
                && Set.of("40P01", "40001", "23505").contains(access.sqlState());
    }

    /** The failure in one line, without the statement or the rows that it may quote. */
    public static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException) {
                return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
            } else if (cause instanceof IOException) {
                return Excerpt.of(cause.toString());
            }
        }
        return Excerpt.of(failure.toString());
    }
}
