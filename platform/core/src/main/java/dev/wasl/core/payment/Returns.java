package dev.wasl.core.payment;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Asks the gateway when a payer comes back from it. Anyone with the link can come back without end, so each host puts
 * a payment's inquiries ever further apart. A return that is too soon is put off, never dropped.
 */
public final class Returns {
    private static final Duration FIRST_GAP = Duration.ofSeconds(5);
    private static final Duration LONGEST_GAP = Duration.ofHours(1);
    private static final Duration USUAL_ANSWER = Duration.ofSeconds(3);

    private record Turn(Instant due, Duration gap) {
        Turn next(Instant now) {
            return new Turn(
                    Collections.max(List.of(now, due.plus(gap))),
                    Collections.min(List.of(gap.multipliedBy(2), LONGEST_GAP)));
        }
    }

    private final Payments payments;
    private final Clock clock;
    private final Cache<String, Turn> latest = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofDays(1))
            .build();

    public Returns(Payments payments, Clock clock) {
        this.payments = payments;
        this.clock = clock;
    }

    public void cameBack(Order order, Payment payment) {
        if (payment.hasCheckout() && order.mayYetBePaid(payment)) {
            takeTurn(payment.id()).ifPresent(due -> payments.inquire(order, payment.id(), due));
        }
    }

    /** Whether the inquiry for a payer's latest return to this host has yet to have its moment. */
    public boolean isAsking(Payment payment) {
        Turn last = latest.getIfPresent(payment.id());
        return last != null && clock.instant().isBefore(last.due().plus(USUAL_ANSWER));
    }

    /** Empty if an inquiry is still to come, which serves this return too. */
    private synchronized Optional<Instant> takeTurn(String payment) {
        Instant now = clock.instant();
        Turn last = latest.getIfPresent(payment);
        if (last != null && last.due().isAfter(now)) {
            return Optional.empty();
        }
        Turn turn = last == null ? new Turn(now, FIRST_GAP) : last.next(now);
        latest.put(payment, turn);
        return Optional.of(turn.due());
    }
}
