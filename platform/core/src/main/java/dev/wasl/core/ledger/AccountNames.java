package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ACCOUNTS;

import dev.wasl.core.domain.LedgerAccount;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The names that reports give a merchant's ledger accounts: {@code gateway:acme} for {@code gateway:3}. */
final class AccountNames {
    /** Stands for every wallet, in a report that does not list them. */
    static final String ALL_WALLETS = "wallets";

    private final Map<String, String> gateways;

    AccountNames(DSLContext sql, String merchant) {
        gateways = sql.fetch(ACCOUNTS, ACCOUNTS.MERCHANT.eq(merchant))
                .intoMap(
                        account -> LedgerAccount.gateway(account.getId()),
                        account -> "gateway:" + account.getProvider() + (account.getSimulated() ? "-simulated" : ""));
    }

    String of(String account) {
        return gateways.getOrDefault(account, account);
    }

    static Field<String> withWalletsAsOne(Field<String> account) {
        return DSL.when(account.like(DSL.inline(LedgerAccount.wallet("%"))), DSL.inline(ALL_WALLETS))
                .otherwise(account);
    }
}
