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
    public static final String FEE_TAX = "fee_tax";
    public static final String PAYOUTS_IN_TRANSIT = "payouts_in_transit";

    /** The two sides of a gateway's conversions, each in its own currency. */
    public static final String EXCHANGE = "exchange";

    /** What other sites have added to a shared gateway account. */
    public static final String OTHER_SITES = "other_sites";

    /** Cash or bank transfers that paid an order or refunded one, away from any gateway. */
    public static final String OUTSIDE = "outside";
    /** Money passes through it from one wallet to another, so its balance is always zero. */
    public static final String TRANSFERS = "transfers";
    /** The other side of what the merchant added to wallets or took from them. */
    public static final String ADJUSTMENTS = "adjustments";

    private static final String WALLET = "wallet:";

    private LedgerAccount() {}

    public static String gateway(int account) {
        return "gateway:" + account;
    }

    public static String bank(String name) {
        return "bank:" + name;
    }

    public static String wallet(String name) {
        return WALLET + name;
    }

    /** The wallet's name, if the account is one. */
    public static Optional<String> walletOf(String account) {
        return account.startsWith(WALLET) ? Optional.of(account.substring(WALLET.length())) : Optional.empty();
    }
}
