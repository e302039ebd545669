package dev.wasl.core.domain;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

/**
 * By how much something that a gateway took from its balance grew, or with a negative amount shrank. Most are fees.
 *
 * @param payment null for a fee of the whole account, or another site's money
 * @param transaction the gateway's id of the charge, or of what else it is about
 * @param id tells it from the transaction's others
 */
public record FeeChange(
        Purpose purpose,
        @Nullable PaymentId payment,
        String transaction,
        String id,
        long amount,
        Currency currency,
        Instant at) {
    public enum Purpose {
        FEE(Posting.Kind.FEE, LedgerAccount.FEES),
        TAX(Posting.Kind.FEE, LedgerAccount.FEE_TAX),
        /** One side of a conversion: the gateway takes the payer's currency, and gives the one that it settles in. */
        EXCHANGE(Posting.Kind.EXCHANGE, LedgerAccount.EXCHANGE),
        /** What another site's transaction did to a shared account. */
        OTHER_SITE(Posting.Kind.OTHER_SITE, LedgerAccount.OTHER_SITES);

        private final Posting.Kind kind;
        private final String account;

        Purpose(Posting.Kind kind, String account) {
            this.kind = kind;
            this.account = account;
        }

        /** The id of this purpose's change that goes with a fee. */
        public String idBeside(String fee) {
            return this == FEE ? fee : EnumNames.of(this) + "/" + fee;
        }
    }

    public FeeChange withAmount(long other, Currency unit) {
        return new FeeChange(purpose, payment, transaction, id, other, unit, at);
    }

    Posting posting(int account) {
        String gateway = LedgerAccount.gateway(account);
        return new Posting(
                purpose.kind,
                amount > 0 ? purpose.account : gateway,
                amount > 0 ? gateway : purpose.account,
                new Money(Math.abs(amount), currency),
                at,
                new Posting.Source(account, payment, transaction, id));
    }
}
