package dev.wasl.core.gateways;

import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.domain.CardChargeRules;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches the token of a card that a checkout saved, and deletes a removed card. No token passes through a notice or a job. */
public record CardJobs(
        OrderReader orderReader, PaymentMethods methods, GatewayCalls calls, Writer writer, Environment environment) {
    private static final Logger LOG = LoggerFactory.getLogger(CardJobs.class);

    /** A gateway may list a card a little after its charge. One that is not there by then was not saved. */
    private static final Duration LISTING_LAG = Duration.ofMinutes(15);

    /** How long a gateway that does not answer is tried. */
    private static final Duration TIMEOUT = Duration.ofDays(3);

    public JobResult save(Job<Task.SaveCard> job) {
        StoredOrder stored = orderReader.load(job.merchant(), job.task().order());
        Order order = stored.order();
        PaymentId payment = job.task().payment();
        Checkouts.Customer customer = stored.detailsOf(payment).customer();
        String customerId = customer.id();
        if (customerId == null || order.savedCardOf(payment).isPresent()) {
            return JobResult.FINISHED;
        }
        CheckoutKey checkout = order.payment(payment).openedCheckout();
        Outcome<Optional<Boolean>> outcome = calls.with(
                order.payment(payment).spec().account(),
                account -> calls.findCard(account, checkout, job.task().transaction())
                        .map(found -> found.map(card -> writer.commitAlone(
                                new Save(methods, account, order, payment, customerId, customer, card)))));
        if (outcome instanceof Outcome.Done<Optional<Boolean>> done) {
            return done.value().isEmpty() && isWithin(job, LISTING_LAG)
                    ? JobResult.again(job.backoff(Duration.ofMinutes(5)))
                    : JobResult.FINISHED;
        }
        if (isWithin(job, TIMEOUT)) {
            return JobResult.again(job.backoff(Duration.ofHours(1), outcome));
        }
        LOG.warn("The card that paid {} was not saved: {}", payment, GatewayCalls.reasonOf(outcome));
        return JobResult.FINISHED;
    }

    /** Under the order's lock, which an erasure takes first. So a card is either stored before that, and erased, or never. */
    private record Save(
            PaymentMethods methods,
            GatewayAccount<?> account,
            Order order,
            PaymentId payment,
            String customerId,
            Checkouts.Customer customer,
            SavedCards.Card card)
            implements Write<Boolean> {
        @Override
        public String merchant() {
            return order.merchant();
        }

        @Override
        public void declare(Locks locks) {
            locks.order(merchant(), order.name());
        }

        @Override
        public Boolean apply(WriteTransaction transaction) {
            Order locked = transaction.order(merchant(), order.name());
            if (locked.payment(payment).erased() || locked.savedCardOf(payment).isPresent()) {
                return false;
            }
            String id = methods.save(transaction.sql(), account, customerId, customer, card);
            transaction.record(
                    merchant(),
                    order.name(),
                    transaction.decide(merchant(), order.name(), new CardChargeRules.RecordSaved(payment, id)),
                    Caller.WASL.actor(),
                    null);
            return true;
        }
    }

    /** The token goes in the end whatever the gateway says, since an erasure must not depend on it. */
    public JobResult delete(Job<Task.DeleteCard> job) {
        String id = job.task().method();
        if (methods.isInUse(job.merchant(), id)) {
            return JobResult.again(job.backoff(Duration.ofHours(1)));
        }
        Outcome<Boolean> outcome = methods.reveal(job.merchant(), id)
                .map(stored -> calls.with(
                        stored.account(),
                        account -> calls.deleteCard(account, stored.card().token())))
                .orElseGet(() -> new Outcome.Done<>(true));
        if (!(outcome instanceof Outcome.Done)) {
            if (isWithin(job, TIMEOUT)) {
                return JobResult.again(job.backoff(Duration.ofHours(1), outcome));
            }
            LOG.warn("The gateway may still keep the removed card {}: {}", id, GatewayCalls.reasonOf(outcome));
        }
        methods.delete(job.merchant(), id);
        return JobResult.FINISHED;
    }

    private boolean isWithin(Job<?> job, Duration time) {
        return environment.now().isBefore(job.createdAt().plus(time));
    }
}
