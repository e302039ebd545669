package dev.wasl.core.database;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SelectFinalStep;
import org.jooq.SelectQuery;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Some columns, and how to take the value of each from a {@code K}. Any number of those travel as one array for each
 * column, so the statement's text is the same for every batch.
 */
public final class Columns<K> {
    private static final String BATCH = "batch";
    private static final String FOUND = "found";

    private record Column<K>(Field<?> field, Function<K, ?> value) {}

    private final List<Column<K>> columns;

    private Columns(List<Column<K>> columns) {
        this.columns = columns;
    }

    public static <K, T> Columns<K> of(Field<T> field, Function<K, T> value) {
        return new Columns<K>(List.of()).and(field, value);
    }

    /** Columns that are taken from the table's own records. */
    public static <R extends Record> Columns<R> of(Table<? extends R> table, List<? extends Field<?>> fields) {
        return new Columns<>(fields.stream()
                .map(field -> {
                    int index = table.indexOf(field);
                    return new Column<R>(field, row -> row.get(index));
                })
                .toList());
    }

    public <T> Columns<K> and(Field<T> field, Function<K, T> value) {
        return new Columns<>(Stream.concat(columns.stream(), Stream.of(new Column<>(field, value)))
                .toList());
    }

    /** A column's value in the current row of {@link #batch}. */
    public static <T> Field<T> given(Field<T> field) {
        return DSL.field(DSL.name(BATCH, field.getName()), field.getDataType());
    }

    /** The arrays as a table. In the select list they stream; in {@code from}, each would first be copied. */
    public Table<?> batch() {
        return DSL.select(fields().stream()
                        .map(field -> DSL.function(
                                        "unnest",
                                        field.getDataType(),
                                        DSL.param(
                                                field.getName(),
                                                field.getDataType().array()))
                                .as(field.getName()))
                        .toList())
                .asTable(BATCH);
    }

    /** Runs once for each row of {@link #batch}. The offset keeps the planner from making a join of it, which could scan. */
    public static Table<?> forEachRow(SelectFinalStep<?> select) {
        SelectQuery<?> query = select.getQuery();
        query.addOffset(0);
        return DSL.lateral(query.asTable(FOUND));
    }

    /** A column that the query of {@link #forEachRow} selects. */
    public static <T> Field<T> found(Field<T> field) {
        return DSL.field(DSL.name(FOUND, field.getName()), field.getDataType());
    }

    /** That each of these columns has its {@link #given} value. */
    public Condition equalGiven() {
        return DSL.and(fields().stream().map(Columns::equalsGiven).toList());
    }

    private static <T> Condition equalsGiven(Field<T> field) {
        return field.eq(given(field));
    }

    List<Field<?>> fields() {
        return columns.stream().<Field<?>>map(Column::field).toList();
    }

    /** The parameters of {@link #batch}, by name. */
    Map<String, Object> arrays(Collection<? extends K> rows) {
        Map<String, Object> arrays = new HashMap<>();
        for (Column<K> column : columns) {
            Object[] values = (Object[])
                    Array.newInstance(JdbcValues.sentAs(column.field().getType()), rows.size());
            int next = 0;
            for (K row : rows) {
                Object value = column.value().apply(row);
                values[next++] = value == null ? null : JdbcValues.toSend(value);
            }
            arrays.put(column.field().getName(), values);
        }
        return arrays;
    }
}
