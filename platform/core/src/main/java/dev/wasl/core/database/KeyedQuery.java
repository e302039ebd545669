package dev.wasl.core.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.InsertOnDuplicateStep;
import org.jooq.InsertReturningStep;
import org.jooq.Param;
import org.jooq.Query;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.SelectConditionStep;
import org.jooq.SelectFinalStep;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A {@link BatchStatement} that returns a table's rows. In a lookup each key is its own index probe, in the order given,
 * whatever the planner believes of the table's size.
 */
public final class KeyedQuery<K, R extends Record> {
    /** What follows a lookup's conditions for each key: more of them, an order, a limit or a lock. */
    public interface Refinement extends Function<SelectConditionStep<Record>, SelectFinalStep<Record>> {}

    /** A table's own {@code newRecord} builds a configuration each time. */
    private static final DSLContext RECORDS = DSL.using(SQLDialect.POSTGRES, Database.settings());

    private final Table<R> table;
    private final List<Field<?>> wanted;
    private final Function<List<Field<?>>, BatchStatement<K>> returning;
    private final BatchStatement<K> statement;

    private KeyedQuery(Table<R> table, List<Field<?>> wanted, Function<List<Field<?>>, BatchStatement<K>> returning) {
        this.table = table;
        this.wanted = wanted;
        this.returning = returning;
        this.statement = returning.apply(wanted);
    }

    /** Any query over {@link Columns#batch}, made from the columns that it must return. */
    public static <K, R extends Record> KeyedQuery<K, R> of(
            Table<R> table, Columns<K> key, Function<List<Field<?>>, Query> query) {
        return new KeyedQuery<>(
                table, List.of(table.fields()), wanted -> new BatchStatement<>(key, query.apply(wanted)));
    }

    public static <K, R extends Record> KeyedQuery<K, R> find(Table<R> table, Columns<K> key) {
        return find(table, key, select -> select);
    }

    public static <K, R extends Record> KeyedQuery<K, R> find(Table<R> table, Columns<K> key, Refinement refinement) {
        return find(table, key, key.equalGiven(), refinement);
    }

    /** The condition compares the table with the {@link Columns#given} key. */
    public static <K, R extends Record> KeyedQuery<K, R> find(
            Table<R> table, Columns<K> key, Condition matching, Refinement refinement) {
        return of(table, key, wanted -> {
            Table<?> found = Columns.forEachRow(
                    refinement.apply(DSL.select(wanted).from(table).where(matching)));
            return DSL.select(wanted.stream().map(Columns::found).toList()).from(key.batch(), found);
        });
    }

    /** Read whatever the lock protects in a later statement: this one's snapshot is older. */
    public static <K, R extends Record> KeyedQuery<K, R> lock(Table<R> table, Columns<K> key) {
        return find(table, key, SelectConditionStep::forNoKeyUpdate);
    }

    /** Inserts rows in the order given, and returns those that {@code onConflict} did not leave out. */
    public static <R extends Record> KeyedQuery<R, R> insert(
            Table<R> table, Function<InsertOnDuplicateStep<R>, InsertReturningStep<R>> onConflict) {
        return new KeyedQuery<>(
                table,
                List.of(table.fields()),
                wanted -> BatchStatement.insert(
                        table, insert -> onConflict.apply(insert).returning(wanted)));
    }

    /** The rows' other columns stay null. */
    public KeyedQuery<K, R> only(Field<?>... fields) {
        return new KeyedQuery<>(table, List.of(fields), returning);
    }

    public List<R> fetch(DSLContext sql, Collection<? extends K> keys, Argument<?>... arguments) {
        List<R> rows = new ArrayList<>();
        Pipeline pipeline = new Pipeline(sql);
        // Outside a transaction, the settings end with the round trip.
        if (!keys.isEmpty() && sql.connectionResult(Connection::getAutoCommit)) {
            pipeline.run("select " + Database.KEEP_PLANS);
        }
        pipeline.read(this, keys, rows::add, arguments).flush();
        return rows;
    }

    /** The value of a named parameter, which is the same for all keys. */
    public record Argument<T>(Param<T> parameter, T value) {}

    SqlStatement bind(Collection<? extends K> keys, Argument<?>... arguments) {
        Map<String, Object> others = new HashMap<>();
        for (Argument<?> argument : arguments) {
            others.put(argument.parameter().getParamName(), JdbcValues.toSend(argument.value()));
        }
        return statement.bind(keys, others);
    }

    R row(ResultSet results) throws SQLException {
        R row = RECORDS.newRecord(table);
        for (int i = 0; i < wanted.size(); i++) {
            JdbcValues.copy(results, i + 1, wanted.get(i), row);
        }
        return row;
    }
}
