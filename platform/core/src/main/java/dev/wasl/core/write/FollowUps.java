package dev.wasl.core.write;

import static dev.wasl.core.schema.Tables.JOBS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.cases.Case;
import dev.wasl.core.database.Writes;
import dev.wasl.core.history.Recorded;
import dev.wasl.core.merchant.Endpoint;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.merchant.Subscription;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.outbox.Lane;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The jobs that each event calls for. They are written in its transaction, so none is lost. */
final class FollowUps {
    /** Alerts wait this long for company, so that a burst of cases is one message. */
    private static final Duration ALERT_DELAY = Duration.ofSeconds(2);

    private static final Duration GATEWAY_LAG = Duration.ofMinutes(1);

    private final Context context;
    private final Instant now;
    private final Map<Name, NewJob> jobs = new LinkedHashMap<>();
    private final List<JobsRecord> needlessSweeps = new ArrayList<>();

    FollowUps(Context context, Instant now) {
        this.context = context;
        this.now = now;
    }

    /** The order is as the whole decision left it. */
    void follow(Order order, Event.OfPayment event) {
        Payment payment = order.payment(event.payment());
        Intent intent = payment.intent();
        if (intent.account() == Intent.NO_ACCOUNT) {
            return;
        }
        Lane calls = Lane.of(Lane.Kind.CALLS, intent.account());
        if (event instanceof Event.PaymentCreated) {
            if (!payment.hasCheckout()) {
                add(
                        order.merchant(),
                        Lane.of(Lane.Kind.CHECKOUTS, intent.account()),
                        new Task.OpenCheckout(order.id(), intent.id()),
                        now,
                        null);
            }
            Instant due = Collections.min(List.of(now.plus(context.options().sweepFirstAfter()), intent.expiresAt()));
            add(new NewJob(
                    order.merchant(),
                    intent.id(),
                    Lane.of(Lane.Kind.SWEEPS, intent.account()),
                    new Task.Sweep(order.id(), intent.id()),
                    due,
                    null));
        } else if (event instanceof Event.PaymentCancelled || event instanceof Event.CheckoutOpened) {
            if (payment.cancelled() && payment.hasCheckout() && payment.closure() == null) {
                add(order.merchant(), calls, new Task.CancelCheckout(order.id(), intent.id()), now, null);
            }
        } else if (event instanceof Event.OfCharge changed) {
            if (!order.mayYetBePaid(payment)) {
                JobsRecord sweep = new JobsRecord();
                sweep.setMerchant(order.merchant());
                sweep.setId(intent.id());
                needlessSweeps.add(sweep);
            }
            if (changed.charge().state() == Charge.State.UNCONFIRMED_SURPLUS) {
                add(order.merchant(), calls, new Task.CheckSurplus(order.id(), changed.key()), now, null);
            }
        } else if (event instanceof Event.RefundStarted started) {
            add(
                    order.merchant(),
                    calls,
                    new Task.SettleRefund(order.id(), started.refund().id()),
                    now,
                    null);
        } else if (event instanceof Event.RefundSucceeded || event instanceof Event.RefundFailed) {
            confirmTotal(order, intent, ((Event.OfRefund) event).refund());
        }
        if ((event instanceof Event.OfRefund || event instanceof Event.OfDispute) && order.hasOrphans(intent.id())) {
            inquire(order, intent, ((Event.AboutCharge) event).key().id());
            add(
                    order.merchant(),
                    Lane.chores(order.merchant()),
                    new Task.ReportOrphans(order.id(), intent.id()),
                    now.plus(context.options().unmatchedAfter()),
                    "orphans/" + intent.id());
        }
    }

    void follow(Order order, Case resolved) {
        if (requireNonNull(resolved.resolution()).action() == Case.Action.RETRY) {
            inquire(order, order.payment(requireNonNull(resolved.payment())).intent(), null);
        }
    }

    /**
     * Where a gateway reports only a total, a refund made at its dashboard while ours was under way passes for ours.
     * Only a later total shows both, and the gateway's API may lag, so it is asked now and once more.
     */
    private void confirmTotal(Order order, Intent payment, Refund ended) {
        boolean ours = ended.origin() == Refund.Origin.MERCHANT || ended.origin() == Refund.Origin.WASL;
        if (ours
                && (ended.permit() == null ? ended.succeeded() : !ended.permit().repeatable())) {
            Task inquiry =
                    new Task.Inquire(order.id(), payment.id(), ended.charge().id(), false);
            for (Instant due : List.of(now, now.plus(GATEWAY_LAG))) {
                add(order.merchant(), Lane.of(Lane.Kind.CALLS, payment.account()), inquiry, due, null);
            }
        }
    }

    void publish(Recorded recorded) {
        String merchant = recorded.stream().merchant();
        Merchants merchants = context.merchants().get();
        for (Subscription absent : merchants.absentSubscriptions(merchant)) {
            if (absent.eventType().equals(recorded.type().name())) {
                add(
                        merchant,
                        Lane.missed(absent),
                        new Task.Deliver(absent.endpoint(), recorded.stream().id(), recorded.sequence()),
                        now,
                        null);
            }
        }
        List<Endpoint> endpoints =
                merchants.merchant(merchant).map(Merchant::endpoints).orElse(List.of());
        for (Endpoint endpoint : endpoints) {
            if (endpoint.events().contains(recorded.type().name())) {
                add(
                        merchant,
                        Lane.deliveries(merchant, endpoint.id()),
                        new Task.Deliver(endpoint.id(), recorded.stream().id(), recorded.sequence()),
                        now,
                        null);
            }
        }
        if (recorded.event() instanceof Event.CaseOpened) {
            add(merchant, Lane.chores(merchant), new Task.Alert(), now.plus(ALERT_DELAY), "alert");
        }
    }

    void inquire(Order order, Intent payment, @Nullable String transaction) {
        add(NewJob.inquiry(order, payment, transaction, true, context.ids().next("job"), now));
    }

    /** It has a topic of its own, or a prompt inquiry that came while it waited would wait with it. */
    void inquireLater(Order order, Intent payment, @Nullable String transaction) {
        NewJob prompt =
                NewJob.inquiry(order, payment, transaction, true, context.ids().next("job"), now);
        add(order.merchant(), prompt.lane(), prompt.task(), now.plus(Copies.INQUIRY_DELAY), "copies/" + prompt.topic());
    }

    void eraseBodies(String merchant, String payment) {
        add(merchant, Lane.chores(merchant), new Task.EraseBodies(payment), now, "erase/" + payment);
    }

    void watchParked(String merchant, int account) {
        add(NewJob.parkedReport(
                merchant,
                account,
                context.ids().next("job"),
                now.plus(context.options().unmatchedAfter())));
    }

    void retry(String merchant, Case matter) {
        String subject = requireNonNull(matter.subject());
        if (matter.kind() == Case.Kind.UNREADABLE_NOTICE) {
            int account = Integer.parseInt(subject);
            add(merchant, Lane.of(Lane.Kind.REPORTS, account), new Task.Reread(account), now, null);
        } else {
            // The delivery that opened the case was logged a moment before it.
            Task task = new Task.Redeliver(subject, matter.openedAt().minus(Duration.ofMinutes(5)), false);
            add(merchant, Lane.chores(merchant), task, now, null);
        }
    }

    private void add(String merchant, Lane lane, Task task, Instant due, @Nullable String topic) {
        add(new NewJob(merchant, context.ids().next("job"), lane, task, due, topic));
    }

    private void add(NewJob job) {
        jobs.putIfAbsent(new Name(job.merchant(), requireNonNullElse(job.topic(), job.id())), job);
    }

    List<NewJob> jobs() {
        return List.copyOf(jobs.values());
    }

    void write(Writes writes) {
        NewJob.insert(writes, jobs.values(), now);
        // A sweep that is being claimed right now is left alone: it will find that it has nothing to do.
        writes.deleteUnlocked(JOBS, needlessSweeps, List.of(JOBS.MERCHANT, JOBS.ID));
    }
}
