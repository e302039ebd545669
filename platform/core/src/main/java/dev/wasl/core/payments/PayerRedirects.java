package dev.wasl.core.payments;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Asks the gateway when a payer comes back from it. Anyone with the link can come back without end, so each host puts
 * a payment's inquiries ever further apart. A return that is too soon is put off, never dropped.
 */
public final class PayerRedirects {
    private static final Duration FIRST_GAP = Duration.ofSeconds(5);
    private static final Duration MAX_GAP = Duration.ofHours(1);
    private static final Duration DEFAULT_ANSWER = Duration.ofSeconds(3);

    private record Slot(Instant due, Duration gap) {
        Slot next(Instant now) {
            return new Slot(
                    Collections.max(List.of(now, due.plus(gap))),
                    Collections.min(List.of(gap.multipliedBy(2), MAX_GAP)));
        }
    }

    private final Payments payments;
    private final Clock clock;
    private final Cache<PaymentId, Slot> latest = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofDays(1))
            .build();

    public PayerRedirects(Payments payments, Clock clock) {
        this.payments = payments;
        this.clock = clock;
    }

    /** @param parameters what the gateway, or anyone else, put in the return's query or form */
    public void onReturn(Order order, Payment payment, Map<String, String> parameters) {
        if (payment.hasCheckout() && order.mayYetBePaid(payment)) {
            takeSlot(payment.id()).ifPresent(due -> payments.inquire(order, payment.id(), due, parameters));
        }
    }

    /** Whether the inquiry for a payer's latest return to this host has not had time to finish. */
    public boolean isInquiryPending(Payment payment) {
        Slot last = latest.getIfPresent(payment.id());
        return last != null && clock.instant().isBefore(last.due().plus(DEFAULT_ANSWER));
    }

    /** Empty if an inquiry is still to come, which serves this return too. */
    private synchronized Optional<Instant> takeSlot(PaymentId payment) {
        Instant now = clock.instant();
        Slot last = latest.getIfPresent(payment);
        if (last != null && last.due().isAfter(now)) {
            return Optional.empty();
        }
        Slot slot = last == null ? new Slot(now, FIRST_GAP) : last.next(now);
        latest.put(payment, slot);
        return Optional.of(slot.due());
    }
}
