package dev.wasl.core.secrets;

import java.util.function.Function;
import org.jooq.TableField;
import org.jooq.UpdatableRecord;

/**
 * A column that holds a secret. Each one is listed in {@code Core.ENCRYPTED_COLUMNS}, so that {@link KeyRotation} finds it.
 *
 * @param owner what a row's secret is bound to. It must never change for a row
 */
public record EncryptedColumn<R extends UpdatableRecord<R>>(TableField<R, byte[]> field, Function<R, String> owner) {
    /** Sets the field. The row must already have the values that name its owner. */
    public R write(Encryption encryption, R row, String text) {
        row.set(field, encryption.encrypt(text, owner.apply(row)));
        return row;
    }

    public String read(Encryption encryption, R row) {
        return encryption.decrypt(row.get(field), owner.apply(row));
    }
}
