package dev.wasl.core.database;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;

/** Statements that each write any number of rows, sent to the database together in one round trip. */
public final class Writes {
    private final List<SqlStatement> statements = new ArrayList<>();

    public void insert(Table<?> table, Collection<? extends Record> rows) {
        insert(table, rows, "");
    }

    /** The ending is an {@code on conflict} clause of one's own. */
    public void insert(Table<?> table, Collection<? extends Record> rows, String onConflict) {
        if (!rows.isEmpty()) {
            add(insertion(table) + onConflict, List.of(table.fields()), rows);
        }
    }

    /** Leaves out a row that a unique index already has. */
    public void insertNew(Table<?> table, Collection<? extends Record> rows) {
        insert(table, rows, " on conflict do nothing");
    }

    /** Where the primary key is already there, only the given columns change. No key may come twice. */
    public <R extends Record> void upsert(Table<R> table, Collection<R> rows, Field<?>... changing) {
        if (!rows.isEmpty()) {
            insert(
                    table,
                    rows,
                    " on conflict (" + Columns.keyOf(table).names() + ") do update set "
                            + Columns.of(List.of(changing)).assignedFrom("excluded"));
        }
    }

    /** Sets the given columns of the rows that have the same values in {@code matching}. */
    public <R extends Record> void update(
            Table<R> table, Collection<R> rows, List<? extends Field<?>> matching, Field<?>... changing) {
        List<Field<?>> fields =
                Stream.<Field<?>>concat(matching.stream(), Stream.of(changing)).toList();
        String assignments = Columns.of(List.of(changing)).assignedFrom("k");
        add(
                "update " + nameOf(table) + " t set " + assignments + " from " + unnest(fields)
                        + probe(table, matching, "offset 0"),
                fields,
                rows);
    }

    public <R extends Record> void delete(Table<R> table, Collection<R> rows, List<? extends Field<?>> matching) {
        delete(table, rows, matching, "offset 0");
    }

    /** Leaves a row that another transaction holds. */
    public <R extends Record> void deleteUnlocked(
            Table<R> table, Collection<R> rows, List<? extends Field<?>> matching) {
        delete(table, rows, matching, "for update skip locked");
    }

    private <R extends Record> void delete(
            Table<R> table, Collection<R> rows, List<? extends Field<?>> matching, String ending) {
        if (!rows.isEmpty()) {
            add(
                    "delete from " + nameOf(table) + " t using " + unnest(matching) + probe(table, matching, ending),
                    matching,
                    rows);
        }
    }

    /**
     * One index probe for each key. A join could be planned while the table is empty, and then scan it when it is full.
     * The key is compared again, in a way that no index serves, for a row that changed while the statement waited.
     */
    private static String probe(Table<?> table, List<? extends Field<?>> matching, String ending) {
        Columns key = Columns.of(matching);
        return ", lateral (select ctid from " + nameOf(table) + " t where " + key.equal() + " " + ending
                + ") found where t.ctid = found.ctid and (" + key.equal() + ") is true";
    }

    /** A statement of one's own, whose only parameters are the arrays of one {@link #unnest}. */
    public void add(String sql, List<? extends Field<?>> fields, Collection<? extends Record> rows) {
        if (!rows.isEmpty()) {
            statements.add(new SqlStatement(sql, Columns.of(fields).arraysOfRows(rows)));
        }
    }

    public void execute(DSLContext sql) {
        new Pipeline(sql).write(this).flush();
    }

    /** The rows as a table called {@code k}. */
    public static String unnest(List<? extends Field<?>> fields) {
        return Columns.of(fields).unnest();
    }

    List<SqlStatement> statements() {
        return statements;
    }

    static String insertion(Table<?> table) {
        Columns all = Columns.of(table);
        return "insert into " + nameOf(table) + " (" + all.names() + ") select * from " + all.unnest();
    }

    static String nameOf(Table<?> table) {
        return "wasl." + table.getName();
    }
}
