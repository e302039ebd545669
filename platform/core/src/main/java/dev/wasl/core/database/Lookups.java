package dev.wasl.core.database;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Collection;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;

/**
 * Reads rows for many keys in one statement. Each key is its own index probe, in the order given, whatever the planner
 * believes of the table's size. A key is a list of values, one for each of the given columns.
 */
public final class Lookups {
    private Lookups() {}

    public static <R extends Record> List<R> find(
            DSLContext sql, Table<R> table, List<? extends Field<?>> columns, Collection<? extends List<?>> keys) {
        return find(sql, table, columns, keys, "offset 0");
    }

    /** The ending follows each probe's conditions: more of them, an order, a limit. The table is called {@code t}. */
    public static <R extends Record> List<R> find(
            DSLContext sql,
            Table<R> table,
            List<? extends Field<?>> columns,
            Collection<? extends List<?>> keys,
            String ending) {
        String query = "select found.* from " + Writes.unnest(columns) + ", lateral (select "
                + Columns.names(List.of(table.fields())) + " from " + Writes.nameOf(table) + " t where "
                + Writes.equal(columns) + " " + ending + ") found";
        return fetch(sql, table, query, columns, keys);
    }

    /** Locks by primary key. Read whatever the lock protects in a later statement: this one's snapshot is older. */
    public static <R extends Record> List<R> lock(DSLContext sql, Table<R> table, Collection<? extends List<?>> keys) {
        return find(sql, table, Writes.keyOf(table), keys, "for no key update");
    }

    /** Inserts rows in the order given, and returns those that {@code onConflict} did not leave out. */
    public static <R extends Record> List<R> insertReturning(
            DSLContext sql, Table<R> table, Collection<R> rows, String onConflict) {
        List<Field<?>> columns = List.of(table.fields());
        String query = Writes.insertion(table) + " on conflict " + onConflict + " returning " + Columns.names(columns);
        return fetch(
                sql, table, query, columns, rows.stream().map(Record::intoList).toList());
    }

    private static <R extends Record> List<R> fetch(
            DSLContext sql,
            Table<R> table,
            String query,
            List<? extends Field<?>> columns,
            Collection<? extends List<?>> keys) {
        if (keys.isEmpty()) {
            return List.of();
        }
        return sql.connectionResult(connection -> {
            try (PreparedStatement prepared = connection.prepareStatement(query)) {
                for (int i = 0; i < columns.size(); i++) {
                    int column = i;
                    Columns.bind(prepared, i + 1, columns.get(i), keys, key -> key.get(column));
                }
                try (ResultSet results = prepared.executeQuery()) {
                    return Columns.read(results, table);
                }
            }
        });
    }
}
