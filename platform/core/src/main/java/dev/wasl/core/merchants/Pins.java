package dev.wasl.core.merchants;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.MERCHANTS;
import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.PAYMENTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * What cannot change after first use: a merchant's mode, and each account's identity at its gateway. Changing either
 * would mix two accounts' money in one ledger.
 *
 * @param durable whether the database flushes its commits
 * @param live by merchant
 * @param accounts by merchant, used or not
 */
public record Pins(boolean durable, Map<String, Boolean> live, Map<String, List<AccountsRecord>> accounts) {
    public static final Pins NONE = new Pins(true, Map.of(), Map.of());

    /** It also reads a database that is empty or not yet migrated, since {@code wasl check} must change nothing. */
    public static Pins read(DSLContext sql) {
        boolean durable = isDurable(sql);
        if (!Database.exists(sql, ACCOUNTS)) {
            return new Pins(durable, Map.of(), Map.of());
        }
        var accounts = sql.fetch("select * from {0}", ACCOUNTS).into(ACCOUNTS);
        accounts.stream().filter(row -> row.getUsed() == null).forEach(row -> row.setUsed(hasHistory(sql, row)));
        return new Pins(
                durable,
                sql.fetch(MERCHANTS).intoMap(MERCHANTS.ID, MERCHANTS.LIVE),
                Map.copyOf(accounts.intoGroups(ACCOUNTS.MERCHANT)));
    }

    /** Those of some merchants, from a migrated database. */
    static Pins read(DSLContext sql, Collection<String> merchants) {
        String[] ids = merchants.toArray(String[]::new);
        return new Pins(
                isDurable(sql),
                sql.fetch(MERCHANTS, MERCHANTS.ID.eq(DSL.any(ids))).intoMap(MERCHANTS.ID, MERCHANTS.LIVE),
                Map.copyOf(
                        sql.fetch(ACCOUNTS, ACCOUNTS.MERCHANT.eq(DSL.any(ids))).intoGroups(ACCOUNTS.MERCHANT)));
    }

    private static boolean isDurable(DSLContext sql) {
        return "on".equals(sql.fetchValue("show fsync"));
    }

    private static boolean hasHistory(DSLContext sql, AccountsRecord account) {
        return sql.fetchExists(DSL.selectOne()
                .from(PAYMENTS)
                .where(PAYMENTS.MERCHANT.eq(account.getMerchant()), PAYMENTS.ACCOUNT_ID.eq(account.getId()))
                .unionAll(DSL.selectOne()
                        .from(NOTICES)
                        .where(NOTICES.MERCHANT.eq(account.getMerchant()), NOTICES.ACCOUNT_ID.eq(account.getId()))));
    }

    /** Empty while none of the merchant's accounts has been used. */
    public Optional<Boolean> isLive(String merchant) {
        return accountsOf(merchant).stream().anyMatch(AccountsRecord::getUsed)
                ? Optional.ofNullable(live.get(merchant))
                : Optional.empty();
    }

    public List<AccountsRecord> accountsOf(String merchant) {
        return accounts.getOrDefault(merchant, List.of());
    }

    public Optional<AccountsRecord> account(String merchant, String provider, boolean simulated) {
        return accountsOf(merchant).stream()
                .filter(row -> row.getProvider().equals(provider) && row.getSimulated() == simulated)
                .findFirst();
    }
}
