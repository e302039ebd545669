package dev.wasl.core.secrets;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.support.Rejection;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.UpdatableRecord;
import org.jooq.impl.DSL;

/** Encrypts every stored secret anew with the first key, while hosts go on serving. It can be stopped and run again. */
public record KeyRotation(Database database, Encryption encryption) {
    private static final int BATCH = 200;

    /** @param unreadable the owners of the secrets that none of the keys opens. Those are left as they are */
    public record Result(long rotated, List<String> unreadable) {}

    public Result run(List<EncryptedColumn<?>> columns) {
        encryption.requireKey();
        List<String> unreadable = new ArrayList<>();
        long rotated = 0;
        for (EncryptedColumn<?> column : columns) {
            rotated += rotate(column, unreadable);
        }
        return new Result(rotated, unreadable);
    }

    private <R extends UpdatableRecord<R>> long rotate(EncryptedColumn<R> column, List<String> unreadable) {
        Table<R> table = requireNonNull(column.field().getTable());
        List<TableField<R, ?>> key = requireNonNull(table.getPrimaryKey()).getFields();
        byte[] prefix = encryption.primary().prefix();
        Condition hasOtherKey = DSL.condition(
                "substring({0} for {1}) <> {2}", column.field(), DSL.inline(prefix.length), DSL.val(prefix));
        Condition later = DSL.noCondition();
        long rotated = 0;
        while (true) {
            Condition remaining = hasOtherKey.and(later);
            List<R> rows = database.read(sql -> sql.selectFrom(table)
                    .where(remaining)
                    .orderBy(key)
                    .limit(BATCH)
                    .fetch());
            if (rows.isEmpty()) {
                return rotated;
            }
            for (R row : rows) {
                try {
                    String text = column.read(encryption, row);
                    rotated += database.write(sql -> replace(sql, table, column, row, text));
                } catch (Rejection e) {
                    unreadable.add(column.owner().apply(row));
                }
            }
            later = DSL.row(key).gt(rows.get(rows.size() - 1).key().intoArray());
        }
    }

    /** A secret that has been changed since it was read is left alone. */
    private <R extends UpdatableRecord<R>> int replace(
            DSLContext sql, Table<R> table, EncryptedColumn<R> column, R row, String text) {
        return sql.update(table)
                .set(column.field(), encryption.encrypt(text, column.owner().apply(row)))
                .where(DSL.condition(row.key()), column.field().eq(row.get(column.field())))
                .execute();
    }
}
