package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.LAST_NOTICES;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.schema.tables.records.LastNoticesRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.impl.DSL;

/** When each account last sent a verified notice. It is kept in memory and saved each second, off the write path. */
public final class LastNotices {
    private static final BatchStatement<LastNoticesRecord> SAVE = BatchStatement.insert(
            LAST_NOTICES,
            insert -> insert.onConflict(LAST_NOTICES.MERCHANT, LAST_NOTICES.ACCOUNT_ID)
                    .doUpdate()
                    .set(
                            LAST_NOTICES.RECEIVED_AT,
                            DSL.greatest(LAST_NOTICES.RECEIVED_AT, DSL.excluded(LAST_NOTICES.RECEIVED_AT))));

    private record Received(String merchant, Instant at) {}

    private final Database database;
    private final Map<Integer, Received> unsaved = new ConcurrentHashMap<>();

    public LastNotices(Database database) {
        this.database = database;
    }

    void heard(GatewayAccount<?> account, Instant at) {
        unsaved.put(account.id(), new Received(account.merchant(), at));
    }

    /** In the order of the accounts, so that two hosts cannot deadlock. */
    public synchronized void save() {
        Map<Integer, Received> latest = new TreeMap<>(unsaved);
        if (!latest.isEmpty()) {
            List<LastNoticesRecord> rows = new ArrayList<>();
            latest.forEach((account, heard) -> rows.add(new LastNoticesRecord()
                    .setMerchant(heard.merchant())
                    .setAccountId(account)
                    .setReceivedAt(heard.at())));
            database.apply(writes -> writes.add(SAVE, rows));
            latest.forEach(unsaved::remove);
        }
    }

    /** By account id. */
    public Map<Integer, Instant> of(String merchant) {
        save();
        return database.read(sql -> sql.fetch(LAST_NOTICES, LAST_NOTICES.MERCHANT.eq(merchant)))
                .intoMap(LAST_NOTICES.ACCOUNT_ID, LAST_NOTICES.RECEIVED_AT);
    }
}
