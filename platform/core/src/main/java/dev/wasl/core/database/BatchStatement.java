package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jooq.InsertOnDuplicateStep;
import org.jooq.Query;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A statement about any number of {@code K}s. It is rendered when it is made, so keep one that runs often in a constant.
 * Its constants become part of the text, where a kept plan can match them with a partial index.
 */
public final class BatchStatement<K> {
    /** No text in PostgreSQL can hold this character, so only a parameter's name follows it. */
    private static final String MARK = "\0";

    private static final Pattern PARAMETER = Pattern.compile(MARK + "(\\w+)");
    private static final DSLContext RENDERER =
            DSL.using(SQLDialect.POSTGRES, Database.settings().withRenderNamedParamPrefix(MARK));

    private final Columns<K> columns;
    private final String sql;
    private final List<String> parameters;

    public BatchStatement(Columns<K> columns, Query query) {
        String named = RENDERER.renderNamedOrInlinedParams(query);
        this.columns = columns;
        this.sql = PARAMETER.matcher(named).replaceAll("?");

        this.parameters =
                PARAMETER.matcher(named).results().map(match -> match.group(1)).toList();
    }

    /** Inserts whole rows in the order given. */
    public static <R extends Record> BatchStatement<R> insert(
            Table<R> table, Function<InsertOnDuplicateStep<R>, Query> onConflict) {
        return insert(table, Columns.of(table, List.of(table.fields())), onConflict);
    }

    public static <K, R extends Record> BatchStatement<K> insert(
            Table<R> table, Columns<K> columns, Function<InsertOnDuplicateStep<R>, Query> onConflict) {
        return new BatchStatement<>(
                columns,
                onConflict.apply(DSL.insertInto(table, columns.fields()).select(DSL.selectFrom(columns.batch()))));
    }

    /** @param others the values of the parameters that are not columns, by name */
    SqlStatement bind(Collection<? extends K> rows, Map<String, Object> others) {
        Map<String, Object> values = columns.arrays(rows);
        values.putAll(others);
        return new SqlStatement(
                sql,
                parameters.stream()
                        .map(name -> requireNonNull(values.get(name), name))
                        .toList());
    }
}
