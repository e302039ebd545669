package dev.wasl.core.merchant;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.MERCHANTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Pins a merchant's mode and an account's identity at first use. Editing either would mix two pots of money in one
 * ledger, so it is refused.
 */
public final class Registrations {
    private final Database database;
    private final boolean flushes;
    private final Map<String, Boolean> modes = new ConcurrentHashMap<>();
    private final Map<List<Object>, AccountsRecord> accounts = new ConcurrentHashMap<>();

    public Registrations(Database database) {
        this.database = database;
        this.flushes = "on".equals(database.read(sql -> sql.fetchValue("show fsync")));
        database.read(sql -> sql.fetch(MERCHANTS)).forEach(row -> modes.put(row.getId(), row.getLive()));
        database.read(sql -> sql.fetch(ACCOUNTS))
                .forEach(row -> accounts.put(List.of(row.getMerchant(), row.getProvider(), row.getSimulated()), row));
    }

    /** @throws InvalidField if the mode has changed, or real money would rest on a database that does not flush */
    public void merchant(String id, boolean live) {
        if (live && !flushes) {
            throw new InvalidField(
                    "mode", "cannot be live on a database with fsync off: a power cut would lose payments");
        }
        boolean stored = modes.computeIfAbsent(
                id,
                any -> database.write(sql -> {
                    sql.insertInto(MERCHANTS, MERCHANTS.ID, MERCHANTS.LIVE)
                            .values(id, live)
                            .onConflictDoNothing()
                            .execute();
                    return sql.fetchSingle(MERCHANTS, MERCHANTS.ID.eq(id)).getLive();
                }));
        if (stored != live) {
            throw new InvalidField(
                    "mode",
                    "was " + (stored ? "live" : "test")
                            + " at first use and cannot change; add a merchant with another name");
        }
    }

    /**
     * The account's id.
     *
     * @throws InvalidField if its identity at the gateway has changed
     */
    public int account(String merchant, String provider, boolean simulated, String identity) {
        AccountsRecord stored = accounts.computeIfAbsent(
                List.of(merchant, provider, simulated),
                any -> database.write(sql -> {
                    sql.insertInto(
                                    ACCOUNTS,
                                    ACCOUNTS.MERCHANT,
                                    ACCOUNTS.PROVIDER,
                                    ACCOUNTS.SIMULATED,
                                    ACCOUNTS.IDENTITY)
                            .values(merchant, provider, simulated, identity)
                            .onConflictDoNothing()
                            .execute();
                    return sql.fetchSingle(
                            ACCOUNTS,
                            ACCOUNTS.MERCHANT.eq(merchant),
                            ACCOUNTS.PROVIDER.eq(provider),
                            ACCOUNTS.SIMULATED.eq(simulated));
                }));
        if (!simulated && !stored.getIdentity().equals(identity)) {
            throw new InvalidField(
                    provider,
                    "was the account " + stored.getIdentity()
                            + " at first use and cannot become another; add a merchant with another name");
        }
        return stored.getId();
    }
}
