package dev.wasl.core.onboarding;

import static dev.wasl.core.schema.Tables.STORED_MERCHANTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.StoredMerchantsRecord;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.support.Page;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Reads stored merchants. {@link MerchantChanges} writes them. */
public record MerchantStore(Database database, Encryption encryption) {
    private static final List<Field<?>> ALL_BUT_LOGO = Stream.of(STORED_MERCHANTS.fields())
            .filter(field -> !field.equals(STORED_MERCHANTS.LOGO))
            .toList();

    /** The version of the latest change, or zero. Only a restore lowers it. */
    public long version() {
        return database.read(MerchantStore::version);
    }

    static long version(DSLContext sql) {
        return sql.select(DSL.coalesce(DSL.max(STORED_MERCHANTS.VERSION), 0L))
                .from(STORED_MERCHANTS)
                .fetchSingle()
                .value1();
    }

    /** The oldest first, which is nearly the order that their accounts are sorted into. */
    public List<StoredMerchant> changedAfter(long version) {
        return fetch(STORED_MERCHANTS.VERSION.gt(version), Integer.MAX_VALUE).stream()
                .sorted(Comparator.comparing(StoredMerchant::createdAt))
                .toList();
    }

    public Optional<StoredMerchant> find(String id) {
        return fetch(STORED_MERCHANTS.ID.eq(id), 1).stream().findFirst();
    }

    public Page<StoredMerchant> ofPartner(String partner, Page.Request page) {
        return page.page(
                fetch(STORED_MERCHANTS.PARTNER.eq(partner).and(page.after(STORED_MERCHANTS.ID)), page.toFetch()),
                StoredMerchant::id);
    }

    /** Empty if it has just been removed. */
    public byte[] logo(String id) {
        return database.read(sql -> sql.select(STORED_MERCHANTS.LOGO)
                        .from(STORED_MERCHANTS)
                        .where(STORED_MERCHANTS.ID.eq(id))
                        .fetchOptional(STORED_MERCHANTS.LOGO))
                .orElse(new byte[0]);
    }

    private List<StoredMerchant> fetch(Condition wanted, int limit) {
        List<StoredMerchantsRecord> rows = database.read(sql -> sql.select(ALL_BUT_LOGO)
                .from(STORED_MERCHANTS)
                .where(wanted)
                .orderBy(STORED_MERCHANTS.ID)
                .limit(limit)
                .fetchInto(STORED_MERCHANTS));
        return rows.parallelStream()
                .map(row -> StoredMerchantFormat.read(row, encryption))
                .toList();
    }
}
