package dev.wasl.server.payer;

import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.gateways.AccountHealth;
import dev.wasl.core.payments.Choice;
import dev.wasl.core.payments.Detail;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.api.CheckoutWaits;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Tries the accounts of a way of paying, one after another, until one has a checkout. The payer's request waits
 * meanwhile, on no thread, and learns only of the payment that it is sent to.
 */
public final class Fallback implements AutoCloseable {
    /** How long one account has before the next is tried. */
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Orders orders;
    private final AccountHealth health;
    private final CheckoutWaits waits;
    private final ExecutorService steps = Executors.newCachedThreadPool(DaemonThreads.named("wasl-fallback"));

    public Fallback(Orders orders, AccountHealth health, CheckoutWaits waits) {
        this.orders = orders;
        this.health = health;
        this.waits = waits;
    }

    /**
     * @param payment where the payer goes. It has no checkout yet if every account that did not refuse is slow
     * @param refused the details that a plugin would not take
     */
    record Result(Optional<PaymentView> payment, Set<Detail> refused) {}

    CompletableFuture<Result> pay(StoredOrder order, Choice choice, Checkouts.Customer typed) {
        return new Tries(order, choice.routesToTry().iterator(), typed).next();
    }

    @Override
    public void close() {
        steps.shutdown();
    }

    /** A rejection means that the order takes no further payment, and its page shows why. */
    private static CompletableFuture<Optional<PaymentView>> noneIfRejected(Throwable failure) {
        return ExceptionUtils.throwableOfType(failure, Rejection.class) == null
                ? CompletableFuture.failedFuture(failure)
                : CompletableFuture.completedFuture(Optional.empty());
    }

    /** One step runs at a time, and each begins after the one before it has ended. */
    private final class Tries {
        private final StoredOrder stored;
        private final Iterator<Choice.Route> routes;
        private final Checkouts.Customer typed;
        private final List<PaymentView> slow = new ArrayList<>();
        private final Set<Detail> refused = EnumSet.noneOf(Detail.class);

        Tries(StoredOrder stored, Iterator<Choice.Route> routes, Checkouts.Customer typed) {
            this.stored = stored;
            this.routes = routes;
            this.typed = typed;
        }

        CompletableFuture<Result> next() {
            while (routes.hasNext()) {
                Choice.Route route = routes.next();
                try {
                    return waits.afterCreation(
                                    stored.order().merchant(),
                                    orders.pay(stored, route.account().providerId(), route.method(), typed),
                                    TIMEOUT)
                            .thenApply(created -> Optional.of(created.payment()))
                            .exceptionallyCompose(Fallback::noneIfRejected)
                            .thenComposeAsync(
                                    payment -> payment.isPresent() ? after(route, payment.get()) : next(), steps);
                } catch (InvalidField invalid) {
                    Detail.refusedBy(invalid).ifPresent(refused::add);
                } catch (Rejection overloaded) {
                    // The next account may have room.
                }
            }
            return endAt(slow.stream().findFirst());
        }

        private CompletableFuture<Result> after(Choice.Route route, PaymentView payment) {
            if (payment.action() != null && payment.status() != Payment.Status.CANCELLED) {
                return endAt(Optional.of(payment));
            }
            if (payment.status() == Payment.Status.PENDING) {
                health.failed(route.account().id());
                slow.add(payment);
            }
            return next();
        }

        /** A slow payment is given up only now, since it may turn out to be the best that there is. */
        private CompletableFuture<Result> endAt(Optional<PaymentView> chosen) {
            slow.stream()
                    .filter(payment -> !chosen.equals(Optional.of(payment)))
                    .forEach(payment -> orders.abandon(stored.order(), new PaymentId(payment.id())));
            return CompletableFuture.completedFuture(new Result(chosen, refused));
        }
    }
}
