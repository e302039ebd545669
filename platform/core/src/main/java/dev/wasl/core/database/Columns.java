package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.Record;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** Turns rows into one array for each column, for {@code unnest}. The driver sends these in binary. */
final class Columns {
    private static final Map<Class<?>, String> SQL_TYPES = Map.of(
            String.class, "text",
            Long.class, "int8",
            Integer.class, "int4",
            Boolean.class, "bool",
            Instant.class, "timestamptz",
            LocalDate.class, "date",
            JSON.class, "json",
            byte[].class, "bytea");

    private Columns() {}

    static String placeholders(List<? extends Field<?>> fields) {
        return fields.stream().map(field -> "?::" + sqlType(field) + "[]").collect(Collectors.joining(", "));
    }

    static String names(List<? extends Field<?>> fields) {
        return fields.stream().map(Columns::name).collect(Collectors.joining(", "));
    }

    static String name(Field<?> field) {
        return '"' + field.getName() + '"';
    }

    static <R> void bind(
            PreparedStatement statement,
            int index,
            Field<?> field,
            Collection<R> rows,
            Function<R, @Nullable Object> value)
            throws SQLException {
        String type = sqlType(field);
        boolean asText = type.equals("json") || type.equals("timestamptz") || type.equals("date");
        Object[] values = (Object[]) Array.newInstance(asText ? String.class : field.getType(), rows.size());
        int next = 0;
        for (R row : rows) {
            Object cell = value.apply(row);
            values[next++] =
                    cell instanceof JSON json ? json.data() : cell instanceof Temporal time ? time.toString() : cell;
        }
        statement.setArray(index, statement.getConnection().createArrayOf(asText ? "text" : type, values));
    }

    /** The results have the table's columns in order. */
    static <R extends Record> List<R> read(ResultSet results, Table<R> table) throws SQLException {
        Field<?>[] fields = table.fields();
        List<R> rows = new ArrayList<>();
        while (results.next()) {
            R row = table.newRecord();
            for (int i = 0; i < fields.length; i++) {
                copy(results, i + 1, fields[i], row);
            }
            rows.add(row);
        }
        return rows;
    }

    private static <T> void copy(ResultSet results, int index, Field<T> field, Record row) throws SQLException {
        Class<T> type = field.getType();
        Object cell = results.getObject(index);
        if (cell != null) {
            row.set(
                    field,
                    type == JSON.class
                            ? type.cast(JSON.json(cell.toString()))
                            : cell instanceof Timestamp time
                                    ? type.cast(time.toInstant())
                                    : cell instanceof Date day ? type.cast(day.toLocalDate()) : type.cast(cell));
        }
    }

    private static String sqlType(Field<?> field) {
        return requireNonNull(SQL_TYPES.get(field.getType()), field::getName);
    }
}
