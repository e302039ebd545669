package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.Map;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.Record;

/** How values travel to and from the driver. jOOQ's own binding would send an array as one text, to be parsed again. */
final class JdbcValues {
    private static final Map<Class<?>, String> ARRAY_TYPES = Map.of(
            String.class,
            "text",
            Long.class,
            "int8",
            Integer.class,
            "int4",
            Boolean.class,
            "bool",
            byte[].class,
            "bytea");

    private JdbcValues() {}

    /** Any other type is sent as text, which the statement casts. */
    static Class<?> sentAs(Class<?> type) {
        return ARRAY_TYPES.containsKey(type) ? type : String.class;
    }

    static Object toSend(Object value) {
        return value instanceof JSON json ? json.data() : value instanceof Temporal time ? time.toString() : value;
    }

    /** The driver sends it in binary. */
    static Array array(Connection connection, Object[] values) throws SQLException {
        return connection.createArrayOf(
                requireNonNull(ARRAY_TYPES.get(values.getClass().getComponentType())), values);
    }

    static <T> void copy(ResultSet results, int index, Field<T> field, Record row) throws SQLException {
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
}
