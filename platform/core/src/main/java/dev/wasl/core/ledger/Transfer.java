package dev.wasl.core.ledger;

import dev.wasl.core.order.ChargeKey;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Optional;

/** One entry of the ledger, before it is stored. {@code at} is the gateway's time where it gave one. */
public record Transfer(Kind kind, String debit, String credit, Money amount, ChargeKey charge, Instant at) {
    public enum Kind {
        CHARGE,
        REFUND,
        DISPUTE,
        FEE
    }

    /** No transfer touches two wallets: a wallet cannot pay for a top-up. */
    public Optional<String> wallet() {
        return LedgerAccount.walletOf(debit).or(() -> LedgerAccount.walletOf(credit));
    }
}
