package dev.wasl.core.outbox;

import dev.wasl.core.order.ChargeKey;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What a job is to do: a record, stored as JSON under its class's simple name. */
public interface Task {
    /** The payment that it concerns, if it names one. */
    default @Nullable String payment() {
        return null;
    }

    /**
     * Asks the gateway about a payment.
     *
     * @param hinted whether a notice said that something had happened, so that an answer with nothing new is suspect
     */
    record Inquire(
            String order,
            @Override String payment,
            @Nullable String transaction,
            boolean hinted) implements Task {}

    /** Keeps asking about a payment that no money has come for, and expires it. */
    record Sweep(String order, @Override String payment) implements Task {}

    record OpenCheckout(String order, @Override String payment) implements Task {}

    record CancelCheckout(String order, @Override String payment) implements Task {}

    /** Sends a refund if it is Wasl's, and follows it to its end. */
    record SettleRefund(String order, String refund) implements Task {}

    record CheckSurplus(String order, ChargeKey charge) implements Task {
        @Override
        public String payment() {
            return charge.payment();
        }
    }

    record ReportOrphans(String order, @Override String payment) implements Task {}

    /** Erases the raw bodies that have come for a payment since it was erased. */
    record EraseBodies(@Override String payment) implements Task {}

    record ReportParked(int account) implements Task {}

    /** Reads an account's unreadable notices again. */
    record Reread(int account) implements Task {}

    record Deliver(String endpoint, String stream, int sequence) implements Task {}

    /** Sends again what an endpoint has failed to take since a time, and with {@code takenToo} all the rest. */
    record Redeliver(String endpoint, Instant since, boolean takenToo) implements Task {}

    /** Carries out one reconciliation. */
    record Reconcile(String run) implements Task {}

    /** Starts an account's reconciliation of a day, and schedules the next day's. */
    record CloseDay(int account, LocalDate day, boolean first) implements Task {}

    record Alert() implements Task {}
}
