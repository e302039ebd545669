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
     * @param charge the id of the charge, as in {@link Fact.Charged}
     * @param references as in a {@link Finding}, to find the payment of a charge that Wasl never heard of
     * @param amount in the currency that the payer was charged
     * @param fee what the gateway kept, in the currency that it settles in
     */
    record Line(
            Kind kind,
            String id,
            String charge,
            List<String> references,
            Money amount,
            @Nullable Money fee,
            Instant at) {}

    enum Kind {
        CHARGE,
        REFUND,
        CHARGEBACK
    }
}
