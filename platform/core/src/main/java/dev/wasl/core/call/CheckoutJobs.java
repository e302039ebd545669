package dev.wasl.core.call;

import dev.wasl.core.history.Stories;
import dev.wasl.core.history.Story;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.rules.Command;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens and closes checkouts. Every reference is committed before it is sent, so whatever gets paid can be matched. */
public final class CheckoutJobs {
    private static final Logger LOG = LoggerFactory.getLogger(CheckoutJobs.class);
    /** About five minutes of lost answers, which is longer than a payer waits. */
    private static final int MOST_REFERENCES = 10;

    private final Stories stories;
    private final GatewayCalls calls;
    private final Inquirer inquirer;
    private final Writer writer;
    private final Context context;

    public CheckoutJobs(Stories stories, GatewayCalls calls, Inquirer inquirer, Writer writer, Context context) {
        this.stories = stories;
        this.calls = calls;
        this.inquirer = inquirer;
        this.writer = writer;
        this.context = context;
    }

    public Verdict open(Job<Task.OpenCheckout> job) {
        Story story = stories.load(job.merchant(), job.task().order());
        Order order = story.order();
        Payment payment = order.payment(job.task().payment());
        if (!order.needsCheckout(payment)) {
            return Verdict.FINISHED;
        }
        if (!context.now().isBefore(payment.intent().expiresAt())) {
            writer.apply(order, new Command.Observe(payment.id(), List.of(new Fact.Closed())));
            return Verdict.FINISHED;
        }
        String reference = payment.latestCheckout().reference();
        if (job.inDoubt()) {
            if (payment.checkouts().size() >= MOST_REFERENCES) {
                return refuse(order, payment, "the gateway gave no clear answer in " + MOST_REFERENCES + " tries");
            }
            reference = context.ids().reference();
            Order renewed = writer.apply(order, new Command.RenewCheckout(payment.id(), reference));
            if (!renewed.needsCheckout(renewed.payment(payment.id()))) {
                return Verdict.FINISHED;
            }
        }
        Intent intent = payment.intent();
        Checkouts.Request request = new Checkouts.Request(
                reference,
                story.detailsOf(intent.id())
                        .purchase(intent.order(), intent.terms().amount(), intent.method(), intent.locale()),
                intent.expiresAt(),
                context.urls().payerReturn(intent),
                context.urls().webhook(intent.provider(), job.merchant()));
        Outcome<Checkouts.Checkout> outcome = calls.with(intent.account(), account -> calls.open(account, request));
        if (outcome instanceof Outcome.Done<Checkouts.Checkout> done) {
            writer.apply(order, new Command.CheckoutOpened(payment.id(), reference, done.value()));
            return Verdict.FINISHED;
        }
        if (outcome instanceof Outcome.Refused<?> refused) {
            return refuse(order, payment, refused.reason());
        }
        LOG.warn("The checkout of {} will be tried again: {}", payment.id(), GatewayCalls.reasonOf(outcome));
        Duration untilExpiry = Duration.between(context.now(), intent.expiresAt());
        return new Verdict.Again(
                Collections.min(List.of(job.backoff(Duration.ofMinutes(1), outcome), untilExpiry)),
                outcome instanceof Outcome.TryLater);
    }

    private Verdict refuse(Order order, Payment payment, String reason) {
        LOG.warn("{} refused the checkout of {}: {}", payment.intent().provider(), payment.id(), reason);
        writer.apply(order, new Command.CheckoutRefused(payment.id(), reason));
        return Verdict.FINISHED;
    }

    /** A courtesy: money that comes all the same is surplus, and the sweep goes on looking for it. */
    public Verdict cancel(Job<Task.CancelCheckout> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        Payment payment = order.payment(job.task().payment());
        for (CheckoutKey checkout : payment.checkouts()) {
            Outcome<Boolean> outcome = calls.with(
                    payment.intent().account(),
                    account -> account.provider().cancellations().isPresent()
                            ? calls.cancel(account, checkout)
                            : new Outcome.Done<>(false));
            if (outcome instanceof Outcome.Refused) {
                inquirer.ask(order, payment.id(), null);
            } else if (!(outcome instanceof Outcome.Done)
                    && context.now().isBefore(payment.intent().expiresAt())) {
                return Verdict.again(job.backoff(Duration.ofHours(1), outcome));
            }
        }
        return Verdict.FINISHED;
    }
}
