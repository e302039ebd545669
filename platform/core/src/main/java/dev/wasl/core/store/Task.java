package dev.wasl.core.store;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.jobs.JobPayload;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.spi.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a job is to do. {@link TaskFormat} says how each is stored, and {@code Core} what runs it. */
public sealed interface Task extends JobPayload {
    /** The payment that it concerns, if it names one. */
    default @Nullable PaymentId payment() {
        return null;
    }

    @Override
    default Encoded encode() {
        return TaskFormat.write(this);
    }

    @Override
    default Map<String, Object> logFields() {
        return Json.object("payment", payment());
    }

    /**
     * Asks the gateway about a payment.
     *
     * @param hinted whether a notice said that something had happened, so that an answer with nothing new is suspect
     */
    record Inquire(
            StreamId order,
            @Override PaymentId payment,
            @Nullable String transaction,
            boolean hinted) implements Task {
        /** Equal inquiries that are waiting together are one. A delayed one has its own topic, so that no prompt one waits with it. */
        public NewJob toJob(Order owner, String id, Instant due, boolean delayed) {
            String topic = (delayed ? "later/" : "") + (hinted ? "inquire/" : "ask/") + payment + "/"
                    + requireNonNullElse(transaction, "");
            return new NewJob(
                    owner.merchant(),
                    id,
                    Lane.of(Lane.Kind.CALLS, owner.payment(payment).spec().account())
                            .name(),
                    this,
                    due,
                    topic);
        }
    }

    /**
     * Asks the gateway for a payer who is waiting.
     *
     * @param returned whether the payer has come back from the gateway, and is not only watching the page
     */
    record InquireForPayer(StreamId order, @Override PaymentId payment, boolean returned) implements Task {
        /** Watched pages share the sweeps' lane, so that they never crowd out a refund or a return. */
        public NewJob toJob(Order owner, String id, Instant due, boolean delayed) {
            Lane lane = Lane.of(
                    returned ? Lane.Kind.CALLS : Lane.Kind.SWEEPS,
                    owner.payment(payment).spec().account());
            String topic = (delayed ? "later/" : "") + (returned ? "return/" : "watch/") + payment;
            return new NewJob(owner.merchant(), id, lane.name(), this, due, topic);
        }
    }

    /** Keeps asking about a payment that no money has come for, and expires it. */
    record Sweep(StreamId order, @Override PaymentId payment) implements Task {}

    /** Keeps asking about an open hold, warns of its lapse, and ends it. A new deadline gets a new job. */
    record WatchHold(StreamId order, @Override PaymentId payment, String hold, Instant captureBefore) implements Task {}

    record ExpireOrder(StreamId order) implements Task {}

    record OpenCheckout(StreamId order, @Override PaymentId payment) implements Task {}

    record CancelCheckout(StreamId order, @Override PaymentId payment) implements Task {}

    /** Sends a money operation, and asks about it until it is settled. {@code OperationJobs} runs it. */
    record SettleOperation(StreamId order, OperationId operation) implements Task {}

    record CheckSurplus(StreamId order, ChargeKey charge) implements Task {
        @Override
        public PaymentId payment() {
            return charge.payment();
        }
    }

    /** Fetches the token of the card that made a charge or a hold. */
    record SaveCard(StreamId order, @Override PaymentId payment, String transaction) implements Task {}

    /** Deletes a removed card, at its gateway and then here. */
    record DeleteCard(String method) implements Task {}

    record ReportOrphans(StreamId order, @Override PaymentId payment) implements Task {}

    /** Erases the raw bodies that have come for a payment since it was erased. */
    record EraseBodies(@Override PaymentId payment) implements Task {}

    record ReportParked(int account) implements Task {
        public NewJob toJob(String merchant, String id, Instant due) {
            return new NewJob(merchant, id, Lane.chores(merchant).name(), this, due, "parked/" + account);
        }
    }

    /** Reads an account's unreadable notices again. */
    record Reread(int account) implements Task {}

    record Deliver(String endpoint, StreamId stream, int sequence) implements Task {}

    /** Sends again what an endpoint has failed to take since a time, and with {@code takenToo} all the rest. */
    record Redeliver(String endpoint, Instant since, boolean takenToo) implements Task {}

    /** Carries out one reconciliation. */
    record Reconcile(String run) implements Task {}

    /** Books the fees that a case held, now that a person has accepted them. */
    record BookHeldFees(CaseId supportCase) implements Task {}

    /** Starts an account's reconciliation of a day, and schedules the next day's. */
    record CloseDay(int account, LocalDate day, boolean first) implements Task {}

    record Alert() implements Task {}
}
