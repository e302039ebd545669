package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * One statement that returns rows for many keys. Each key is its own index probe, in the order given, whatever the
 * planner believes of the table's size. A key is a list of values, one for each of the given columns.
 */
public final class KeyedQuery<R extends Record> {
    private final Table<R> table;
    private final Columns wanted;

    /** From the names of the wanted columns. There is none if there are no keys. */
    private final @Nullable Function<String, SqlStatement> statement;

    private KeyedQuery(Table<R> table, Columns wanted, @Nullable Function<String, SqlStatement> statement) {
        this.table = table;
        this.wanted = wanted;
        this.statement = statement;
    }

    public static <R extends Record> KeyedQuery<R> find(
            Table<R> table, List<? extends Field<?>> columns, Collection<? extends List<?>> keys) {
        return find(table, columns, keys, "offset 0");
    }

    /** The ending follows each probe's conditions: more of them, an order, a limit. The table is called {@code t}. */
    public static <R extends Record> KeyedQuery<R> find(
            Table<R> table, List<? extends Field<?>> columns, Collection<? extends List<?>> keys, String ending) {
        return where(table, columns, keys, Columns.of(columns).equal() + " " + ending);
    }

    /** With conditions of one's own between the table, {@code t}, and a key, {@code k}. */
    public static <R extends Record> KeyedQuery<R> where(
            Table<R> table, List<? extends Field<?>> columns, Collection<? extends List<?>> keys, String conditions) {
        Columns given = Columns.of(columns);
        return new KeyedQuery<>(
                table,
                Columns.of(table),
                keys.isEmpty()
                        ? null
                        : names -> new SqlStatement(
                                "select found.* from " + given.unnest() + ", lateral (select " + names + " from "
                                        + Writes.nameOf(table) + " t where " + conditions + ") found",
                                given.arraysOfKeys(keys)));
    }

    /** Locks by primary key. Read whatever the lock protects in a later statement: this one's snapshot is older. */
    public static <R extends Record> KeyedQuery<R> lock(Table<R> table, Collection<? extends List<?>> keys) {
        return find(table, requireNonNull(table.getPrimaryKey()).getFields(), keys, "for no key update");
    }

    /** Inserts rows in the order given, and returns those that {@code onConflict} did not leave out. */
    public static <R extends Record> KeyedQuery<R> insert(Table<R> table, Collection<R> rows, String onConflict) {
        Columns all = Columns.of(table);
        return new KeyedQuery<>(
                table,
                all,
                rows.isEmpty()
                        ? null
                        : names -> new SqlStatement(
                                Writes.insertion(table) + " on conflict " + onConflict + " returning " + names,
                                all.arraysOfRows(rows)));
    }

    /** An update of one's own, which returns the rows that it changes. */
    public static <R extends Record> KeyedQuery<R> update(Table<R> table, String sql, Object... parameters) {
        return new KeyedQuery<>(
                table, Columns.of(table), names -> new SqlStatement(sql + " returning " + names, List.of(parameters)));
    }

    /** The rows' other columns stay null. */
    public KeyedQuery<R> only(Field<?>... fields) {
        return new KeyedQuery<>(table, Columns.of(List.of(fields)), statement);
    }

    public List<R> fetch(DSLContext sql) {
        List<R> rows = new ArrayList<>();
        new Pipeline(sql).read(this, rows::add).flush();
        return rows;
    }

    Optional<SqlStatement> statement() {
        return Optional.ofNullable(statement).map(from -> from.apply(wanted.names()));
    }

    R row(ResultSet results) throws SQLException {
        R row = table.newRecord();
        wanted.copy(results, row);
        return row;
    }
}
