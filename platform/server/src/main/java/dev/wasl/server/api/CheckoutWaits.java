package dev.wasl.server.api;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.store.Commit;
import dev.wasl.core.support.DaemonThreads;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for a payment's checkout without holding a thread. */
public final class CheckoutWaits implements AutoCloseable {
    /** This host's commits wake a waiter at once. Another host's are seen by polling. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    private final PaymentQueries payments;
    private final ExecutorService readers = Executors.newFixedThreadPool(4, DaemonThreads.named("wasl-wait"));
    private final Map<PaymentId, CompletableFuture<Boolean>> changes = new ConcurrentHashMap<>();

    private volatile boolean stopping;

    public CheckoutWaits(PaymentQueries payments) {
        this.payments = payments;
    }

    /** Call it after each commit of this host. */
    public void wake(Commit commit) {
        commit.events().forEach(recorded -> {
            if (recorded.event() instanceof Event.OfPayment event) {
                Optional.ofNullable(changes.get(event.payment())).ifPresent(change -> change.complete(true));
            }
        });
    }

    /** The payment is committed by then, so a failure to read it again only ends the wait. */
    public CompletableFuture<Payments.Created> afterCreation(
            String merchant, CompletableFuture<Supplier<Payments.Created>> created, Duration timeout) {
        return created.thenApplyAsync(Supplier::get, readers)
                .thenCompose(first -> until(
                                merchant, new PaymentId(first.payment().id()), timeout)
                        .handle((payment, failure) ->
                                failure == null ? new Payments.Created(payment, first.reused()) : first));
    }

    /** The payment, once it has an action or will get none, or as it is at the timeout. */
    CompletableFuture<PaymentView> until(String merchant, PaymentId payment, Duration timeout) {
        return until(
                merchant,
                payment,
                timeout,
                view -> view.action() != null
                        || view.gatewayReference() != null
                        || view.status() != Payment.Status.PENDING);
    }

    CompletableFuture<PaymentView> until(
            String merchant, PaymentId payment, Duration timeout, Predicate<PaymentView> ready) {
        return poll(merchant, payment, System.nanoTime() + timeout.toNanos(), ready, true);
    }

    /** @param local whether it is only this host's changes that need be seen */
    private CompletableFuture<PaymentView> poll(
            String merchant, PaymentId id, long deadline, Predicate<PaymentView> ready, boolean local) {
        // Registered before the read, so that no change falls between the two.
        CompletableFuture<Boolean> change = changes.compute(
                id, (any, known) -> known == null || known.isDone() ? new CompletableFuture<>() : known);
        CompletableFuture<Boolean> woken = change.completeOnTimeout(
                        false, POLL_INTERVAL.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((changed, failure) -> changes.remove(id, change));
        return CompletableFuture.supplyAsync(
                        () -> local ? payments.newPayment(merchant, id) : payments.payment(merchant, id), readers)
                .thenCompose(payment -> {
                    long left = deadline - System.nanoTime();
                    return !ready.test(payment) && left > 0 && !stopping
                            ? woken.completeOnTimeout(false, left, TimeUnit.NANOSECONDS)
                                    .thenCompose(changed -> poll(merchant, id, deadline, ready, changed))
                            : CompletableFuture.completedFuture(payment);
                });
    }

    /** Each waiter gets its payment as it stands, rather than a cut connection when the host stops. */
    public void cutShort() {
        stopping = true;
    }

    @Override
    public void close() {
        readers.shutdownNow();
    }
}
