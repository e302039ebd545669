package dev.wasl.core.domain;

import java.util.Optional;

/** The names of a merchant's ledger accounts. Money that the merchant holds is a debit; money that it owes, a credit. */
public final class LedgerAccount {
    public static final String SALES = "sales";
    public static final String HELD = "held";
    public static final String REFUNDS_IN_FLIGHT = "refunds_in_flight";
    public static final String EXCESS_REFUNDS = "excess_refunds";
    public static final String DISPUTES = "disputes";
    public static final String FEES = "fees";
    /** Cash or a transfer with which a person refunded, away from any gateway. */
    public static final String OUTSIDE = "outside";

    private static final String WALLET = "wallet:";

    private LedgerAccount() {}

    public static String gateway(int account) {
        return "gateway:" + account;
    }

    public static String wallet(String name) {
        return WALLET + name;
    }

    /** The wallet's name, if the account is one. */
    public static Optional<String> walletOf(String account) {
        return account.startsWith(WALLET) ? Optional.of(account.substring(WALLET.length())) : Optional.empty();
    }
}
