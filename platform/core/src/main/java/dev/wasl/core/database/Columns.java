package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.Record;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** Some columns of a table, and how their values travel: to the database as one array each, and back as rows. */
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
    private static final Set<Class<?>> SENT_AS_TEXT = Set.of(Instant.class, LocalDate.class, JSON.class);

    /** The code names only a few dozen such lists, so the SQL of each is written once. */
    private static final Map<List<? extends Field<?>>, Columns> KNOWN = new ConcurrentHashMap<>();

    private final List<? extends Field<?>> fields;
    private final String names;
    private final String unnest;
    private final String equal;

    private Columns(List<? extends Field<?>> fields) {
        this.fields = fields;
        this.names = joined(", ", Columns::name);
        // In the select list the rows stream; in `from`, each array would first be copied into a table of its own.
        this.unnest = "(select " + joined(", ", field -> "unnest(?::" + sqlType(field) + "[]) " + name(field)) + ") k";
        this.equal = joined(" and ", field -> "t." + name(field) + " = k." + name(field));
    }

    static Columns of(List<? extends Field<?>> fields) {
        return KNOWN.computeIfAbsent(fields, Columns::new);
    }

    static Columns of(Table<?> table) {
        return of(Arrays.asList(table.fields()));
    }

    static Columns keyOf(Table<?> table) {
        return of(requireNonNull(table.getPrimaryKey()).getFields());
    }

    String names() {
        return names;
    }

    /** The rows as a table called {@code k}. */
    String unnest() {
        return unnest;
    }

    /** That a table called {@code t} has the values of {@code k}. */
    String equal() {
        return equal;
    }

    String assignedFrom(String table) {
        return joined(", ", field -> name(field) + " = " + table + "." + name(field));
    }

    /** The parameters of {@link #unnest}, from rows that have these columns among theirs. */
    List<Object> arraysOfRows(Collection<? extends Record> rows) {
        List<Object> arrays = new ArrayList<>();
        Record first = rows.iterator().next();
        for (Field<?> field : fields) {
            int column = first.indexOf(field);
            arrays.add(array(field, rows, row -> row.get(column)));
        }
        return arrays;
    }

    /** The parameters of {@link #unnest}, from keys that have a value for each column. */
    List<Object> arraysOfKeys(Collection<? extends List<?>> keys) {
        List<Object> arrays = new ArrayList<>();
        for (Field<?> field : fields) {
            int column = arrays.size();
            arrays.add(array(field, keys, key -> key.get(column)));
        }
        return arrays;
    }

    private static <R> Object[] array(Field<?> field, Collection<R> rows, Function<R, @Nullable Object> value) {
        Class<?> type = SENT_AS_TEXT.contains(field.getType()) ? String.class : field.getType();
        Object[] values = (Object[]) Array.newInstance(type, rows.size());
        int next = 0;
        for (R row : rows) {
            Object cell = value.apply(row);
            values[next++] =
                    cell instanceof JSON json ? json.data() : cell instanceof Temporal time ? time.toString() : cell;
        }
        return values;
    }

    /** The driver sends it in binary. */
    static java.sql.Array send(Connection connection, Object[] values) throws SQLException {
        return connection.createArrayOf(
                requireNonNull(SQL_TYPES.get(values.getClass().getComponentType())), values);
    }

    /** The results have these columns in order. */
    void copy(ResultSet results, Record row) throws SQLException {
        for (int i = 0; i < fields.size(); i++) {
            copy(results, i + 1, fields.get(i), row);
        }
    }

    private static <T> void copy(ResultSet results, int index, Field<T> field, Record row) throws SQLException {
        Class<T> type = field.getType();
        Object cell;
        if (type == JSON.class) {
            cell = JSON.jsonOrNull(results.getString(index));
        } else if (type == Instant.class) {
            OffsetDateTime time = results.getObject(index, OffsetDateTime.class);
            cell = time == null ? null : time.toInstant();
        } else {
            cell = type == byte[].class ? results.getBytes(index) : results.getObject(index, type);
        }
        row.set(field, type.cast(cell));
    }

    private String joined(String separator, Function<Field<?>, String> each) {
        return fields.stream().map(each).collect(Collectors.joining(separator));
    }

    private static String name(Field<?> field) {
        return '"' + field.getName() + '"';
    }

    private static String sqlType(Field<?> field) {
        return requireNonNull(SQL_TYPES.get(field.getType()), field::getName);
    }
}
