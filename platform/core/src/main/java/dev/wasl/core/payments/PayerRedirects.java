package dev.wasl.core.payments;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.PayerReturns;
import dev.wasl.core.store.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;

/**
 * Asks the gateway for a payer who has come back from it, or is watching the page. Anyone with the link can do both
 * without end, so each host limits a payment's inquiries. A return that is too soon is put off, never dropped.
 */
public final class PayerRedirects {
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
    /** Between the inquiries for a watched page, and for returns once their burst is used up. */
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    private static final Duration INTERVAL_AFTER_EXPIRY = Duration.ofMinutes(1);
    /** More returns than a payer makes in a row. */
    private static final int BURST = 12;

    /** A payment's latest inquiry, and the time at which its whole burst is available again. */
    private record Slot(Instant due, Instant refilledAt) {
        Slot next(Instant now) {
            if (due.isAfter(now)) {
                return this;
            }
            Instant next = Collections.max(
                    List.of(now, due.plus(MIN_INTERVAL), refilledAt.minus(INTERVAL.multipliedBy(BURST))));
            return new Slot(next, Collections.max(List.of(next, refilledAt)).plus(INTERVAL));
        }
    }

    private static final Slot NONE = new Slot(Instant.EPOCH, Instant.EPOCH);

    private final PayerReturns returns;
    private final Outbox outbox;
    private final Environment environment;
    private final ConcurrentMap<PaymentId, Slot> slots = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofHours(1))
            .<PaymentId, Slot>build()
            .asMap();

    public PayerRedirects(PayerReturns returns, Outbox outbox, Environment environment) {
        this.returns = returns;
        this.outbox = outbox;
        this.environment = environment;
    }

    /** @param parameters what the gateway, or anyone else, put in the return's query or form */
    public void onReturn(Order order, Payment payment, Map<String, String> parameters) {
        if (isWorthAsking(order, payment)) {
            String hint = environment
                    .account(payment.spec().account())
                    .map(account -> account.transactionIn(parameters))
                    .orElse(null);
            returns.add(order.merchant(), payment.id(), hint, environment.now());
            inquire(order, payment, true);
        }
    }

    /** The payer has the page open, so a lost notice should not wait for the next sweep. */
    public void onPoll(Order order, Payment payment) {
        Instant now = environment.now();
        Instant last = Collections.max(List.of(
                payment.spec().createdAt(),
                slots.getOrDefault(payment.id(), NONE).due()));
        Duration interval = now.isBefore(payment.spec().expiresAt()) ? INTERVAL : INTERVAL_AFTER_EXPIRY;
        if (isWorthAsking(order, payment) && !now.isBefore(last.plus(interval))) {
            inquire(order, payment, false);
        }
    }

    /** Read this before the order. The other way round, an answer could come between the two and be missed. */
    public Optional<PayerReturns.Return> latestReturn(String token) {
        return returns.latest(token);
    }

    /** An account that is not configured just now may come back with a plugin that can be asked. */
    private boolean isWorthAsking(Order order, Payment payment) {
        return payment.hasCheckout()
                && order.mayYetBePaid(payment)
                && environment
                        .account(payment.spec().account())
                        .map(account -> account.provider().inquiries().isPresent())
                        .orElse(true);
    }

    private void inquire(Order order, Payment payment, boolean returned) {
        Instant now = environment.now();
        Instant due = slots.compute(
                        payment.id(),
                        (id, last) -> Objects.requireNonNullElse(last, NONE).next(now))
                .due();
        outbox.enqueue(List.of(new Task.InquireForPayer(order.id(), payment.id(), returned)
                .toJob(order, environment.ids().next("job"), due, due.isAfter(now))));
    }
}
