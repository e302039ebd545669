package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the ledger, before it is stored. A transfer between wallets makes two.
 *
 * @param at the gateway's time where it gave one
 * @param source null for money that no gateway moved
 */
public record Posting(
        Kind kind,
        String debit,
        String credit,
        Money amount,
        Instant at,
        @Nullable Source source) {
    public enum Kind {
        TRANSFER,
        ADJUSTMENT,
        CHARGE,
        REFUND,
        DISPUTE,
        /** Of a charge or of the whole account, or the tax on one. */
        FEE,
        EXCHANGE,
        OTHER_SITE,
        PAYOUT,
        DEPOSIT
    }

    /** @param fee which of the charge's fees it is, if it is one */
    public record Source(
            int account,
            @Nullable PaymentId payment,
            @Nullable String transaction,
            @Nullable String fee) {
        public Source(int account, ChargeKey charge, @Nullable String fee) {
            this(account, charge.payment(), charge.id(), fee);
        }
    }

    /** No entry touches two wallets: a wallet cannot pay for a top-up, and a transfer between two is two entries. */
    public Optional<String> wallet() {
        return LedgerAccount.walletOf(debit).or(() -> LedgerAccount.walletOf(credit));
    }
}
