package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.chargeKey;
import static dev.wasl.core.store.StoredForms.payment;
import static dev.wasl.core.store.StoredForms.time;

import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.jobs.JobPayload;
import dev.wasl.core.support.Codec;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** How jobs are stored, under the same rules as {@link EventFormat}. A job that this host cannot read waits for one that can. */
public final class TaskFormat {
    public static final String OPEN_CHECKOUT = "OpenCheckout";
    public static final String CLOSE_DAY = "CloseDay";
    private static final int VERSION = 1;

    private TaskFormat() {}

    public static Task read(JobPayload.Encoded job) {
        return StoredForms.read(job.kind(), job.version(), VERSION, job.data(), in -> switch (job.kind()) {
            case "Inquire" ->
                new Task.Inquire(
                        order(in),
                        payment(in),
                        in.get("transaction").textOrNull(),
                        !in.get("hinted").is("false"));
            case "InquireForPayer" ->
                new Task.InquireForPayer(
                        order(in), payment(in), in.get("returned").flag());
            case "Sweep" -> new Task.Sweep(order(in), payment(in));
            case "WatchHold" ->
                new Task.WatchHold(order(in), payment(in), in.get("hold").text(), time(in.get("capture_before")));
            case "ExpireOrder" -> new Task.ExpireOrder(order(in));
            case OPEN_CHECKOUT -> new Task.OpenCheckout(order(in), payment(in));
            case "CancelCheckout" -> new Task.CancelCheckout(order(in), payment(in));
            case "SettleRefund" ->
                new Task.SettleOperation(
                        order(in), new OperationId(in.get("refund").text()));
            case "CheckSurplus" -> new Task.CheckSurplus(order(in), chargeKey(in.get("charge")));
            case "SaveCard" ->
                new Task.SaveCard(order(in), payment(in), in.get("transaction").text());
            case "DeleteCard" -> new Task.DeleteCard(in.get("method").text());
            case "ReportOrphans" -> new Task.ReportOrphans(order(in), payment(in));
            case "EraseBodies" -> new Task.EraseBodies(payment(in));
            case "ReportParked" -> new Task.ReportParked(account(in));
            case "Reread" -> new Task.Reread(account(in));
            case "Deliver" ->
                new Task.Deliver(
                        in.get("endpoint").text(), new StreamId(in.get("stream").text()), (int)
                                in.get("sequence").integer());
            case "Redeliver" ->
                new Task.Redeliver(
                        in.get("endpoint").text(),
                        time(in.get("since")),
                        in.get("taken_too").flag());
            case "Reconcile" -> new Task.Reconcile(in.get("run").text());
            case "BookHeldFees" ->
                new Task.BookHeldFees(new CaseId(in.get("case").text()));
            case CLOSE_DAY ->
                new Task.CloseDay(
                        account(in),
                        LocalDate.parse(in.get("day").text()),
                        in.get("first").flag());
            case "Alert" -> new Task.Alert();
            default -> throw new Malformed("its kind is unknown");
        });
    }

    static JobPayload.Encoded write(Task task) {
        if (task instanceof Task.Inquire job) {
            return of(
                    "Inquire",
                    "order",
                    job.order(),
                    "payment",
                    job.payment(),
                    "transaction",
                    job.transaction(),
                    "hinted",
                    job.hinted() ? null : false);
        } else if (task instanceof Task.InquireForPayer job) {
            return of("InquireForPayer", "order", job.order(), "payment", job.payment(), "returned", job.returned());
        } else if (task instanceof Task.Sweep job) {
            return of("Sweep", "order", job.order(), "payment", job.payment());
        } else if (task instanceof Task.WatchHold job) {
            return of(
                    "WatchHold",
                    "order",
                    job.order(),
                    "payment",
                    job.payment(),
                    "hold",
                    job.hold(),
                    "capture_before",
                    job.captureBefore());
        } else if (task instanceof Task.ExpireOrder job) {
            return of("ExpireOrder", "order", job.order());
        } else if (task instanceof Task.OpenCheckout job) {
            return of(OPEN_CHECKOUT, "order", job.order(), "payment", job.payment());
        } else if (task instanceof Task.CancelCheckout job) {
            return of("CancelCheckout", "order", job.order(), "payment", job.payment());
        } else if (task instanceof Task.SettleOperation job) {
            return of("SettleRefund", "order", job.order(), "refund", job.operation());
        } else if (task instanceof Task.CheckSurplus job) {
            return of("CheckSurplus", "order", job.order(), "charge", StoredForms.write(job.charge()));
        } else if (task instanceof Task.SaveCard job) {
            return of("SaveCard", "order", job.order(), "payment", job.payment(), "transaction", job.transaction());
        } else if (task instanceof Task.DeleteCard job) {
            return of("DeleteCard", "method", job.method());
        } else if (task instanceof Task.ReportOrphans job) {
            return of("ReportOrphans", "order", job.order(), "payment", job.payment());
        } else if (task instanceof Task.EraseBodies job) {
            return of("EraseBodies", "payment", job.payment());
        } else if (task instanceof Task.ReportParked job) {
            return of("ReportParked", "account", job.account());
        } else if (task instanceof Task.Reread job) {
            return of("Reread", "account", job.account());
        } else if (task instanceof Task.Deliver job) {
            return of("Deliver", "endpoint", job.endpoint(), "stream", job.stream(), "sequence", job.sequence());
        } else if (task instanceof Task.Redeliver job) {
            return of("Redeliver", "endpoint", job.endpoint(), "since", job.since(), "taken_too", job.takenToo());
        } else if (task instanceof Task.Reconcile job) {
            return of("Reconcile", "run", job.run());
        } else if (task instanceof Task.BookHeldFees job) {
            return of("BookHeldFees", "case", job.supportCase());
        } else if (task instanceof Task.CloseDay job) {
            return of(CLOSE_DAY, "account", job.account(), "day", job.day(), "first", job.first());
        } else if (task instanceof Task.Alert) {
            return of("Alert");
        }
        throw new AssertionError(task);
    }

    private static JobPayload.Encoded of(String kind, @Nullable Object... namesAndValues) {
        return new JobPayload.Encoded(kind, VERSION, Codec.store(Json.object(namesAndValues)));
    }

    private static StreamId order(Json in) {
        return new StreamId(in.get("order").text());
    }

    private static int account(Json in) {
        return (int) in.get("account").integer();
    }
}
