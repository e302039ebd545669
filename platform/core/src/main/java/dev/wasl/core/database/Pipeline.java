package dev.wasl.core.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/**
 * Statements that wait to share a round trip. They run in order, and each takes a snapshot of its own, so one may read
 * what the one before it has locked.
 */
public final class Pipeline {
    /** The driver reads nothing until it has sent everything. With both sockets' buffers full, each end would wait. */
    private static final int MAX_BEHIND_A_READ = 32 << 10;

    private static final String MERE_NOTICE = "00000";

    private interface Reader {
        void read(ResultSet row) throws SQLException;
    }

    private record Step(SqlStatement statement, @Nullable Reader reader) {}

    private final DSLContext sql;
    private final List<Step> waiting = new ArrayList<>();
    private boolean reading;
    private long behindARead;

    public Pipeline(DSLContext sql) {
        this.sql = sql;
    }

    /** The consumer has had every row by the end of the next {@link #flush}. It must not use the pipeline. */
    public <K, R extends Record> Pipeline read(
            KeyedQuery<K, R> query,
            Collection<? extends K> keys,
            Consumer<? super R> each,
            KeyedQuery.Argument<?>... arguments) {
        if (!keys.isEmpty()) {
            add(query.bind(keys, arguments), row -> each.accept(query.row(row)));
        }
        return this;
    }

    public Pipeline write(Writes writes) {
        writes.statements().forEach(statement -> add(statement, null));
        return this;
    }

    /** The parameters are arrays and strings. Any result is dropped. */
    public Pipeline run(String statement, Object... parameters) {
        add(new SqlStatement(statement, List.of(parameters)), null);
        return this;
    }

    /** For a statement that needs its answer at once. It follows all that waited. */
    public DSLContext sql() {
        flush();
        return sql;
    }

    public void flush() {
        send(prepared -> {});
    }

    void commit() {
        run("commit").send(prepared -> requireConfirmed(prepared.getWarnings()));
    }

    /** A commit whose wait for a standby is cancelled succeeds with only a warning, and a failover would lose it. */
    private static void requireConfirmed(@Nullable SQLWarning first) throws SQLException {
        for (SQLWarning warning = first; warning != null; warning = warning.getNextWarning()) {
            if (!MERE_NOTICE.equals(warning.getSQLState())) {
                throw new SQLException("the commit is in doubt: " + warning.getMessage(), "08007");
            }
        }
    }

    private void add(SqlStatement statement, @Nullable Reader reader) {
        if (reading) {
            behindARead += statement.size();
            if (behindARead > MAX_BEHIND_A_READ) {
                flush();
            }
        }
        reading |= reader != null;
        waiting.add(new Step(statement, reader));
    }

    private interface Check {
        void of(PreparedStatement prepared) throws SQLException;
    }

    private void send(Check check) {
        List<Step> steps = List.copyOf(waiting);
        waiting.clear();
        reading = false;
        behindARead = 0;
        if (steps.isEmpty()) {
            return;
        }
        StringJoiner all = new StringJoiner(";\n");
        steps.forEach(step -> all.add(step.statement().sql()));
        sql.connection(connection -> {
            try (PreparedStatement prepared = connection.prepareStatement(all.toString())) {
                bind(connection, prepared, steps);
                prepared.execute();
                check.of(prepared);
                for (Step step : steps) {
                    if (step.reader() != null) {
                        for (ResultSet rows = prepared.getResultSet(); rows.next(); ) {
                            step.reader().read(rows);
                        }
                    }
                    prepared.getMoreResults();
                }
            }
        });
    }

    private static void bind(Connection connection, PreparedStatement prepared, List<Step> steps) throws SQLException {
        int index = 1;
        for (Step step : steps) {
            for (Object parameter : step.statement().parameters()) {
                prepared.setObject(
                        index++,
                        parameter instanceof Object[] values ? JdbcValues.array(connection, values) : parameter);
            }
        }
    }
}
