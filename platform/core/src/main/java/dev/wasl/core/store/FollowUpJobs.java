package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.JOBS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.MoneyOperation;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jobs that each event calls for. They are written in its transaction, so none is lost. */
final class FollowUpJobs {
    /** Alerts wait this long, so that a burst of cases is one message. */
    private static final Duration ALERT_DELAY = Duration.ofSeconds(2);
    /** How far a gateway's API is expected to lag. */
    private static final Duration GATEWAY_LAG = Duration.ofMinutes(1);

    private final Environment environment;
    private final Supplier<Instant> now;
    private final Map<LockKey, NewJob> jobs = new LinkedHashMap<>();
    private final List<JobsRecord> needless = new ArrayList<>();

    FollowUpJobs(Environment environment, Supplier<Instant> now) {
        this.environment = environment;
        this.now = now;
    }

    /** The order is as the whole decision left it. */
    void followOrderEvent(Order order, Event event) {
        if (event instanceof Event.OrderOpened opening) {
            add(new NewJob(
                    order.merchant(),
                    opening.spec().id(),
                    Lane.expiries(order.merchant()).name(),
                    new Task.ExpireOrder(order.id()),
                    opening.spec().expiresAt(),
                    null));
        }
        if (event.payment() != null) {
            followPaymentEvent(order, order.payment(event.payment()), event);
        }
    }

    private void followPaymentEvent(Order order, Payment payment, Event event) {
        if (!payment.spec().hasGateway()) {
            return;
        }
        if (payment.spec().terms().save()) {
            saveCard(order, payment, event);
        }
        switch (event.type()) {
            case PAYMENT_CREATED -> openAndWatch(order, payment);
            case REVERSAL_STARTED -> settle(order, ((Event.OfReversal) event).reversal());
            case CARD_CHARGE_STARTED -> settle(order, ((Event.OfCardCharge) event).cardCharge());
            case CARD_CHARGE_UPDATED -> dropJobIfSettled(order, ((Event.OfCardCharge) event).cardCharge());
            case CHECKOUT_RETRIED -> open(order, payment);
            case CONFIRMATION_STARTED -> settle(order, ((Event.OfConfirmation) event).confirmation());
            case PAYMENT_AUTHORIZED, HOLD_UPDATED -> watch(order, payment, ((Event.OfHold) event).hold());
            case HOLD_OPERATION_STARTED -> settle(order, ((Event.OfHoldOperation) event).operation());
            case PAYMENT_CANCELLED, CHECKOUT_OPENED -> {
                if (payment.cancelled() && payment.hasCheckout() && payment.closure() == null) {
                    call(order, payment, new Task.CancelCheckout(order.id(), payment.id()), Duration.ZERO);
                }
            }
            case PAYMENT_PAID, PAYMENT_MISMATCH, PAYMENT_SURPLUS, CHARGE_UPDATED ->
                followCharge(order, payment, ((Event.OfCharge) event).charge());
            case REFUND_STARTED, REFUND_UPDATED, REFUND_SUCCEEDED, REFUND_FAILED ->
                followRefund(order, payment, (Event.OfRefund) event);
            case DISPUTE_OPENED, DISPUTE_UPDATED, DISPUTE_CLOSED ->
                lookForMissingCharge(order, ((Event.OfDispute) event).key());
            case CASE_RESOLVED -> {
                if (isRetry(((Event.OfCase) event).supportCase())) {
                    inquire(order, payment.id(), null, Duration.ZERO);
                }
            }
            case ORDER_OPENED,
                    ORDER_CANCELLED,
                    ORDER_EXPIRED,
                    PAYMENT_FAILED,
                    PAYMENT_EXPIRED,
                    PAYMENT_REFUNDED,
                    CHECKOUT_RENEWED,
                    CHECKOUT_REFUSED,
                    CHECKOUT_DECLINED,
                    CONFIRMATION_UPDATED,
                    REVERSAL_UPDATED,
                    APPROVED_LATE,
                    CARD_SAVED,
                    HOLD_EXPIRING,
                    HOLD_OPERATION_UPDATED,
                    CAPTURE_FAILED,
                    ATTEMPT_SEEN,
                    DETAILS_ERASED,
                    PAID_OUTSIDE,
                    WALLET_TRANSFERRED,
                    WALLET_ADJUSTED,
                    CHARGE_REFUND_TOTAL,
                    CHARGE_PARTLY_REFUNDED,
                    FEES_BOOKED,
                    PAYOUT_CHANGED,
                    CASE_OPENED -> {}
        }
    }

    /** For a case that belongs to no order. */
    void followResolution(String merchant, Case resolved) {
        String subject = requireNonNull(resolved.subject());
        if (isRetry(resolved) && resolved.kind() == Case.Kind.UNREADABLE_NOTICE) {
            int account = Integer.parseInt(subject);
            add(merchant, Lane.of(Lane.Kind.REPORTS, account), new Task.Reread(account), Duration.ZERO, null);
        } else if (resolved.kind() == Case.Kind.RECONCILIATION
                && requireNonNull(resolved.resolution()).action() == Case.Action.ACCEPT) {
            add(merchant, Lane.chores(merchant), new Task.BookHeldFees(resolved.id()), Duration.ZERO, null);
        } else if (isRetry(resolved)) {
            // The delivery that opened the case was logged a moment before it.
            add(
                    merchant,
                    Lane.chores(merchant),
                    new Task.Redeliver(subject, resolved.openedAt().minus(Duration.ofMinutes(5)), false),
                    Duration.ZERO,
                    null);
        }
    }

    void alertIfOpen(String merchant, Case changed) {
        if (changed.isOpen() && !RestoreCases.isAboutRestore(changed)) {
            add(merchant, Lane.chores(merchant), new Task.Alert(), ALERT_DELAY, "alert");
        }
    }

    void inquire(Order order, PaymentId payment, @Nullable String transaction, Duration delay) {
        add(new Task.Inquire(order.id(), payment, transaction, true)
                .toJob(order, newId(), now.get().plus(delay), !delay.isZero()));
    }

    void eraseBodies(String merchant, PaymentId payment) {
        add(merchant, Lane.chores(merchant), new Task.EraseBodies(payment), Duration.ZERO, "erase/" + payment);
    }

    void reportParked(String merchant, int account) {
        add(new Task.ReportParked(account)
                .toJob(merchant, newId(), now.get().plus(environment.options().unmatchedAfter())));
    }

    /** Returns the rows of the new jobs. */
    List<JobsRecord> write(Writes writes, Function<String, Integer> roomIn) {
        List<JobsRecord> added = NewJob.insert(writes, jobs.values(), now.get(), roomIn);
        // A job that is being claimed right now is left alone: it will find that it has nothing to do.
        writes.deleteUnlocked(JOBS, needless, List.of(JOBS.MERCHANT, JOBS.ID));
        return added;
    }

    /** The sweep has the payment's id, so that a charge can delete it. */
    private void openAndWatch(Order order, Payment payment) {
        PaymentSpec spec = payment.spec();
        if (!payment.hasCheckout() && order.cardChargeOf(payment.id()).isEmpty()) {
            open(order, payment);
        }
        Duration silence = environment
                .account(spec.account())
                .flatMap(account -> account.limits().firstPoll())
                .filter(poll -> poll.compareTo(environment.options().sweepFirstAfter()) < 0)
                .orElse(environment.options().sweepFirstAfter());
        Instant due = Collections.min(List.of(now.get().plus(silence), spec.expiresAt()));
        add(new NewJob(
                order.merchant(),
                spec.id().value(),
                Lane.of(Lane.Kind.SWEEPS, spec.account()).name(),
                new Task.Sweep(order.id(), spec.id()),
                due,
                null));
    }

    private void open(Order order, Payment payment) {
        add(
                order.merchant(),
                Lane.of(Lane.Kind.CHECKOUTS, payment.spec().account()),
                new Task.OpenCheckout(order.id(), payment.id()),
                Duration.ZERO,
                null);
    }

    /** Until the first look, the payment's sweep is asking. */
    private void watch(Order order, Payment payment, Hold hold) {
        if ((hold.isOpen() && hold.role() != Hold.Role.LAPSED) || order.lacksChargeOf(hold)) {
            add(new NewJob(
                    order.merchant(),
                    newId(),
                    Lane.of(Lane.Kind.SWEEPS, payment.spec().account()).name(),
                    new Task.WatchHold(order.id(), payment.id(), hold.id(), hold.captureBefore()),
                    Collections.min(List.of(now.get().plus(Duration.ofHours(1)), hold.warningTime())),
                    null));
        }
    }

    /** A hold's card is saved at once, and not again at its capture. */
    private void saveCard(Order order, Payment payment, Event event) {
        Stream<String> holds = order.holds().of(payment.id()).stream()
                .filter(hold -> hold.role() != Hold.Role.SURPLUS)
                .map(Hold::id);
        Stream<String> charge = order.appliedChargeOf(payment.id()).stream()
                .map(applied -> applied.key().id());
        if (event.type() == EventType.PAYMENT_PAID || event.type() == EventType.PAYMENT_AUTHORIZED) {
            Stream.concat(holds, charge)
                    .findFirst()
                    .ifPresent(transaction -> call(
                            order, payment, new Task.SaveCard(order.id(), payment.id(), transaction), Duration.ZERO));
        }
    }

    private void followCharge(Order order, Payment payment, Charge charge) {
        if (!order.mayYetBePaid(payment)) {
            needless.add(new JobsRecord()
                    .setMerchant(order.merchant())
                    .setId(payment.id().value()));
        }
        if (charge.state() == Charge.State.UNCONFIRMED_SURPLUS) {
            call(order, payment, new Task.CheckSurplus(order.id(), charge.key()), Duration.ZERO);
        }
    }

    private void followRefund(Order order, Payment payment, Event.OfRefund event) {
        Refund refund = event.refund();
        if (event.type() == EventType.REFUND_STARTED) {
            settle(order, refund);
        } else if (event.type() != EventType.REFUND_UPDATED && mayHideAnother(refund)) {
            Task inquiry =
                    new Task.Inquire(order.id(), payment.id(), refund.charge().id(), false);
            List.of(Duration.ZERO, GATEWAY_LAG).forEach(delay -> call(order, payment, inquiry, delay));
        }
        lookForMissingCharge(order, refund.charge());
    }

    /**
     * Where a gateway reports only a total, a refund made at its dashboard while ours was under way passes for ours.
     * Only a total from after ours has ended shows both.
     */
    private static boolean mayHideAnother(Refund ended) {
        OperationState.Permit permit = ended.state().permit();
        boolean ours = ended.origin() == Refund.Origin.MERCHANT || ended.origin() == Refund.Origin.WASL;
        return ours && (permit == null ? ended.succeeded() : !permit.repeatable());
    }

    /** A refund or dispute came before its charge: asks for the charge, and tells a person if it never comes. */
    private void lookForMissingCharge(Order order, ChargeKey charge) {
        if (order.hasOrphans(charge.payment())) {
            inquire(order, charge.payment(), charge.id(), Duration.ZERO);
            add(
                    order.merchant(),
                    Lane.chores(order.merchant()),
                    new Task.ReportOrphans(order.id(), charge.payment()),
                    environment.options().unmatchedAfter(),
                    "orphans/" + charge.payment());
        }
    }

    private static boolean isRetry(Case resolved) {
        return requireNonNull(resolved.resolution()).action() == Case.Action.RETRY;
    }

    /** The job has the operation's id, so that its outcome can delete it. */
    private void settle(Order order, MoneyOperation operation) {
        Lane lane = Lane.of(
                Lane.Kind.CALLS, order.payment(operation.payment()).spec().account());
        add(new NewJob(
                order.merchant(),
                operation.id().value(),
                lane.name(),
                new Task.SettleOperation(order.id(), operation.id()),
                now.get(),
                null));
    }

    /** A job that sleeps until an answer is overdue would otherwise count against the backlog long after the answer. */
    private void dropJobIfSettled(Order order, CardCharge charge) {
        if (!charge.unsettled()) {
            needless.add(new JobsRecord()
                    .setMerchant(order.merchant())
                    .setId(charge.id().value()));
        }
    }

    private void call(Order order, Payment payment, Task task, Duration delay) {
        add(order.merchant(), Lane.of(Lane.Kind.CALLS, payment.spec().account()), task, delay, null);
    }

    private void add(String merchant, Lane lane, Task task, Duration delay, @Nullable String topic) {
        add(new NewJob(merchant, newId(), lane.name(), task, now.get().plus(delay), topic));
    }

    void add(NewJob job) {
        jobs.putIfAbsent(new LockKey(job.merchant(), requireNonNullElse(job.topic(), job.id())), job);
    }

    private String newId() {
        return environment.ids().next("job");
    }
}
