package dev.wasl.core.database;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.InsertOnDuplicateStep;
import org.jooq.Query;
import org.jooq.Record;
import org.jooq.RowId;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Statements that each write any number of rows, sent to the database together in one round trip. */
public final class Writes {
    /** By verb, table and columns. The code has only a few dozen of those. */
    private static final Map<List<?>, BatchStatement<Record>> RENDERED = new ConcurrentHashMap<>();

    private final List<SqlStatement> statements = new ArrayList<>();

    public <R extends Record> void insert(Table<R> table, Collection<R> rows) {
        add(List.of("insert", table), rows, () -> insertion(table, insert -> insert));
    }

    /** Leaves out a row that a unique index already has. */
    public void insertNew(Table<?> table, Collection<? extends Record> rows) {
        add(List.of("insert new", table), rows, () -> insertion(table, insert -> insert.onConflictDoNothing()));
    }

    /** Where the primary key is already there, only the given columns change. No key may come twice. */
    public <R extends Record> void upsert(Table<R> table, Collection<R> rows, Field<?>... changing) {
        add(
                List.of("upsert", table, List.of(changing)),
                rows,
                () -> insertion(
                        table,
                        insert -> insert.onConflict(
                                        requireNonNull(table.getPrimaryKey()).getFields())
                                .doUpdate()
                                .set(assignments(changing, DSL::excluded))));
    }

    /** Sets the given columns of the rows that have the same values in {@code matching}. */
    public <R extends Record> void update(
            Table<R> table, Collection<R> rows, List<? extends Field<?>> matching, Field<?>... changing) {
        add(List.of("update", table, matching, List.of(changing)), rows, () -> {
            Columns<Record> sent = Columns.of(
                    table,
                    Stream.<Field<?>>concat(matching.stream(), Stream.of(changing))
                            .toList());
            Probe probe = Probe.of(table, matching, select -> select);
            return new BatchStatement<>(
                    sent,
                    DSL.update(table)
                            .set(assignments(changing, Columns::given))
                            .from(sent.batch(), probe.found())
                            .where(probe.matches()));
        });
    }

    public <R extends Record> void delete(Table<R> table, Collection<R> rows, List<? extends Field<?>> matching) {
        add(List.of("delete", table, matching), rows, () -> deletion(table, matching, select -> select));
    }

    /** Leaves a row that another transaction holds. */
    public <R extends Record> void deleteUnlocked(
            Table<R> table, Collection<R> rows, List<? extends Field<?>> matching) {
        add(
                List.of("delete unlocked", table, matching),
                rows,
                () -> deletion(table, matching, select -> select.forUpdate().skipLocked()));
    }

    public <K> void add(BatchStatement<K> statement, Collection<? extends K> rows) {
        if (!rows.isEmpty()) {
            statements.add(statement.bind(rows, Map.of()));
        }
    }

    private void add(List<?> shape, Collection<? extends Record> rows, Supplier<BatchStatement<Record>> statement) {
        if (!rows.isEmpty()) {
            add(RENDERED.computeIfAbsent(shape, any -> statement.get()), rows);
        }
    }

    public void execute(DSLContext sql) {
        new Pipeline(sql).write(this).flush();
    }

    List<SqlStatement> statements() {
        return statements;
    }

    private static <R extends Record> BatchStatement<Record> insertion(
            Table<R> table, Function<InsertOnDuplicateStep<R>, Query> onConflict) {
        return BatchStatement.insert(table, Columns.<Record>of(table, List.of(table.fields())), onConflict);
    }

    private static BatchStatement<Record> deletion(
            Table<?> table, List<? extends Field<?>> matching, KeyedQuery.Refinement lock) {
        Columns<Record> key = Columns.of(table, matching);
        Probe probe = Probe.of(table, matching, lock);
        return new BatchStatement<>(
                key, DSL.deleteFrom(table).using(key.batch(), probe.found()).where(probe.matches()));
    }

    private static Map<Field<?>, Field<?>> assignments(Field<?>[] changing, UnaryOperator<Field<?>> value) {
        Map<Field<?>, Field<?>> assignments = new LinkedHashMap<>();
        Stream.of(changing).forEach(field -> assignments.put(field, value.apply(field)));
        return assignments;
    }

    /**
     * Finds each key's row by its address. The key is then compared again, in a way that no index serves, for a row that
     * changed while the statement waited.
     */
    private record Probe(Table<?> found, Condition matches) {
        static Probe of(Table<?> table, List<? extends Field<?>> matching, KeyedQuery.Refinement lock) {
            Condition sameKey = Columns.of(table, matching).equalGiven();
            Field<RowId> address = table.rowid().as("address");
            return new Probe(
                    Columns.forEachRow(
                            lock.apply(DSL.select(List.of(address)).from(table).where(sameKey))),
                    table.rowid().eq(Columns.found(address)).and("({0}) is true", sameKey));
        }
    }
}
