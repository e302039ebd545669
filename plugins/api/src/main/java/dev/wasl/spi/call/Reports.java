package dev.wasl.spi.call;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the money that moved in an account, for reconciliation. A line is a hint; only an inquiry repairs. */
public interface Reports<S> {
    /** One page of the movements in a period. Lines from outside the period are allowed, and ignored. */
    Outcome<Page> page(Account<S> account, Request request);

    /**
     * One page of the movements that a payout paid for. It is asked only about payouts that {@link #page} listed, and
     * is empty if the gateway does not say.
     */
    default Outcome<Page> payout(Account<S> account, String payout, @Nullable String cursor) {
        return new Outcome.Done<>(new Page(List.of(), null));
    }

    /** From inclusive, to exclusive. The cursor is null for the first page. */
    record Request(Instant from, Instant to, @Nullable String cursor) {}

    /**
     * Some of a period's movements.
     *
     * @param next null on the last page
     * @param reversed the charges whose refund failed or whose chargeback was won in the period, or whose row could not
     *     be read; each is asked about
     */
    record Page(List<Line> lines, @Nullable String next, List<String> reversed) {
        public Page(List<Line> lines, @Nullable String next) {
            this(lines, next, List.of());
        }
    }

    /**
     * Money that moved; attempts that took none are left out.
     *
     * @param id this movement's own id, which for a charge is {@code charge}
     * @param charge the id of the charge, as in {@link Fact.Charged}. For a kind that has no charge, {@code id} again
     * @param references as in a {@link Finding}, to find the payment of a charge that Wasl never heard of
     * @param amount in the currency that the payer was charged
     * @param fee what the gateway kept, in the currency that it settles in
     * @param tax on the fee and on top of it, in the fee's currency; null if the gateway does not set it apart
     * @param settled the amount in the currency that the gateway settles in, if that is another
     * @param payout the id of the payout that included it, if known
     */
    record Line(
            Kind kind,
            String id,
            String charge,
            List<String> references,
            Money amount,
            @Nullable Money fee,
            Instant at,
            @Nullable Money tax,
            @Nullable Money settled,
            @Nullable String payout) {
        public Line {
            settled = settled == null || settled.currency().equals(amount.currency()) ? null : settled;
        }

        public Line(
                Kind kind,
                String id,
                String charge,
                List<String> references,
                Money amount,
                @Nullable Money fee,
                Instant at) {
            this(kind, id, charge, references, amount, fee, at, null, null, null);
        }

        /** For a kind that has no charge. */
        public static Line ofAccount(Kind kind, String id, Money amount, Instant at) {
            return new Line(kind, id, id, List.of(), amount, null, at);
        }
    }

    enum Kind {
        CHARGE,
        REFUND,
        CHARGEBACK,
        /** A fee of the whole account, such as a subscription. The line's amount is the fee. */
        FEE,
        /** Such a fee, given back. */
        FEE_REFUND,
        /** Money sent to the merchant's bank. */
        PAYOUT,
        /** A payout came back. The line has the payout's id. */
        PAYOUT_FAILURE;

        /** Whether it adds to what the gateway owes. */
        public boolean isIncoming() {
            return this == CHARGE || this == FEE_REFUND || this == PAYOUT_FAILURE;
        }

        /** 1 where the gateway kept a line's fee and tax, and -1 where it gave them back. */
        public int feeSign() {
            return this == FEE_REFUND ? -1 : 1;
        }

        public boolean hasCharge() {
            return this == CHARGE || this == REFUND || this == CHARGEBACK;
        }
    }
}
