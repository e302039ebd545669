package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;

/** Statements that each write any number of rows, sent to the database together in one round trip. */
public final class Writes {
    private record Statement(String sql, List<? extends Field<?>> fields, Collection<? extends Record> rows) {}

    private final List<Statement> statements = new ArrayList<>();

    public <R extends Record> void insert(Table<R> table, Collection<R> rows) {
        insert(table, rows, "");
    }

    /** The ending is an {@code on conflict} clause of one's own. */
    public <R extends Record> void insert(Table<R> table, Collection<R> rows, String onConflict) {
        if (!rows.isEmpty()) {
            add(insertion(table) + onConflict, List.of(table.fields()), rows);
        }
    }

    /** Leaves out a row that a unique index already has. */
    public <R extends Record> void insertNew(Table<R> table, Collection<R> rows) {
        insert(table, rows, " on conflict do nothing");
    }

    /** Where the primary key is already there, only the given columns change. No key may come twice. */
    public <R extends Record> void upsert(Table<R> table, Collection<R> rows, Field<?>... changing) {
        insert(
                table,
                rows,
                " on conflict (" + Columns.names(keyOf(table)) + ") do update set "
                        + assignments(changing, "excluded"));
    }

    /** Sets the given columns of the rows that have the same values in {@code matching}. */
    public <R extends Record> void update(
            Table<R> table, Collection<R> rows, List<? extends Field<?>> matching, Field<?>... changing) {
        List<Field<?>> fields =
                Stream.<Field<?>>concat(matching.stream(), Stream.of(changing)).toList();
        add(
                "update " + nameOf(table) + " t set " + assignments(changing, "k") + " from " + unnest(fields)
                        + " where " + equal(matching),
                fields,
                rows);
    }

    public <R extends Record> void delete(Table<R> table, Collection<R> rows, List<? extends Field<?>> matching) {
        add(
                "delete from " + nameOf(table) + " t using " + unnest(matching) + " where " + equal(matching),
                matching,
                rows);
    }

    /** A statement of one's own, whose only parameters are the arrays of one {@link #unnest}. */
    public void add(String sql, List<? extends Field<?>> fields, Collection<? extends Record> rows) {
        if (!rows.isEmpty()) {
            statements.add(new Statement(sql, fields, rows));
        }
    }

    public void execute(DSLContext sql) {
        if (statements.isEmpty()) {
            return;
        }
        String all = statements.stream().map(Statement::sql).collect(Collectors.joining(";\n"));
        sql.connection(connection -> {
            try (PreparedStatement prepared = connection.prepareStatement(all)) {
                int index = 1;
                for (Statement statement : statements) {
                    Record first = statement.rows().iterator().next();
                    for (Field<?> field : statement.fields()) {
                        int column = first.indexOf(field);
                        Columns.bind(prepared, index++, field, statement.rows(), row -> row.get(column));
                    }
                }
                prepared.execute();
            }
        });
    }

    /** The rows as a table called {@code k}. */
    public static String unnest(List<? extends Field<?>> fields) {
        return "unnest(" + Columns.placeholders(fields) + ") k(" + Columns.names(fields) + ")";
    }

    static String insertion(Table<?> table) {
        return "insert into " + nameOf(table) + " (" + Columns.names(List.of(table.fields())) + ") select * from "
                + unnest(List.of(table.fields()));
    }

    static String nameOf(Table<?> table) {
        return "wasl." + table.getName();
    }

    static String equal(List<? extends Field<?>> fields) {
        return fields.stream()
                .map(Columns::name)
                .map(name -> "t." + name + " = k." + name)
                .collect(Collectors.joining(" and "));
    }

    static List<? extends Field<?>> keyOf(Table<?> table) {
        return requireNonNull(table.getPrimaryKey()).getFields();
    }

    private static String assignments(Field<?>[] fields, String from) {
        return Stream.of(fields)
                .map(Columns::name)
                .map(name -> name + " = " + from + "." + name)
                .collect(Collectors.joining(", "));
    }
}
