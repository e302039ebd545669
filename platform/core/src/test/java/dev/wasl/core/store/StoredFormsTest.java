package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.EVENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.Confirmation;
import dev.wasl.core.domain.Dispute;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.Release;
import dev.wasl.core.domain.Reversal;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.jobs.JobPayload;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.JSON;
import org.junit.jupiter.api.Test;

/**
 * The golden files are the storage format. A line in them is never changed or removed: a new form gets a new line, and
 * the old one must still read as the same value.
 */
class StoredFormsTest {
    private static final Instant AT = Instant.parse("2027-01-10T10:00:00.123Z");
    private static final Instant LATER = AT.plusSeconds(60);
    private static final Money PRICE = Money.of(15_000, "EGP");
    private static final Money PART = Money.of(300, "EGP");
    private static final StreamId ORDER = new StreamId("ord_1");
    private static final PaymentId PAYMENT = new PaymentId("pay_1");
    private static final OperationId REFUND = new OperationId("re_1");
    private static final ChargeKey CHARGE = new ChargeKey(PAYMENT, "tx_1");
    private static final Case CASE = new Case(
            new CaseId("case_1"),
            Case.Kind.MISMATCH,
            "topic",
            Message.untranslated("summary"),
            List.of(Case.Action.ACCEPT, Case.Action.REFUND),
            PAYMENT,
            "subject",
            PART,
            AT,
            null);

    private static final List<Event> EVENTS = List.of(
            new Event.PaymentCreated(
                    new PaymentSpec(
                            PAYMENT,
                            new OrderName("طلب-1"),
                            new Terms(PRICE, "topped-up"),
                            "acme",
                            7,
                            true,
                            "paying",
                            "card",
                            "tracked",
                            "ar",
                            "token",
                            AT,
                            LATER),
                    "reference",
                    false),
            new Event.PaymentCreated(
                    new PaymentSpec(
                            PAYMENT,
                            new OrderName("A-1"),
                            new Terms(PRICE, null),
                            "acme",
                            7,
                            false,
                            null,
                            null,
                            null,
                            null,
                            "token",
                            AT,
                            LATER),
                    null,
                    false),
            new Event.OrderOpened(new OrderSpec(
                    "opn_1",
                    new OrderName("A/1"),
                    new Terms(PRICE, "topped-up"),
                    List.of("acme", "other"),
                    "card",
                    "ar",
                    true,
                    "token",
                    AT,
                    LATER)),
            new Event.OrderOpened(new OrderSpec(
                    "opn_1",
                    new OrderName("A-1"),
                    new Terms(PRICE, null),
                    List.of(),
                    null,
                    null,
                    false,
                    "token",
                    AT,
                    LATER)),
            new Event.OrderCancelled(),
            new Event.OrderExpired(),
            new Event.PaymentCreated(
                    new PaymentSpec(
                            PAYMENT,
                            new OrderName("A-1"),
                            new Terms(PRICE, null),
                            "acme",
                            7,
                            false,
                            null,
                            null,
                            null,
                            null,
                            "token",
                            AT,
                            LATER),
                    "reference",
                    true),
            new Event.CheckoutRenewed(PAYMENT, "reference"),
            new Event.CheckoutOpened(
                    PAYMENT,
                    new CheckoutKey("reference", false, "session"),
                    new Checkouts.Action.Redirect(URI.create("https://example.com/pay"))),
            new Event.CheckoutOpened(
                    PAYMENT, new CheckoutKey("reference", true, null), new Checkouts.Action.Code("123")),
            new Event.CheckoutOpened(
                    PAYMENT,
                    new CheckoutKey("reference", false, null),
                    new Checkouts.Action.Launch(URI.create("https://example.com/pay"))),
            new Event.CheckoutOpened(
                    PAYMENT,
                    new CheckoutKey("reference", false, null),
                    new Checkouts.Action.FormPost(
                                    URI.create("https://example.com/pay"),
                                    Map.of("orderId", "1"),
                                    List.of("https://*.example.org"))
                            .with(Map.of("empty", ""))
                            .with(Map.of("blank", " "))),
            new Event.CheckoutOpened(
                    PAYMENT,
                    new CheckoutKey("reference", false, null),
                    new Checkouts.Action.Widget(
                            URI.create("https://example.com/w.js"),
                            "sha384-x",
                            Map.of("class", "pay"),
                            "start()",
                            List.of())),
            new Event.CheckoutOpened(
                    PAYMENT,
                    new CheckoutKey("reference", false, null),
                    new Checkouts.Action.Widget(
                            URI.create("https://example.com/w.js"), null, Map.of(), null, List.of())),
            new Event.CheckoutRefused(PAYMENT, "reason", false),
            new Event.CheckoutRefused(PAYMENT, "reason", true),
            new Event.CheckoutDeclined(PAYMENT, "attempt"),
            new Event.CheckoutRetried(PAYMENT, "reference"),
            new Event.ConfirmationStarted(new Confirmation(
                    new OperationId("conf_1"),
                    PAYMENT,
                    "approval",
                    PRICE,
                    new OperationState(Status.QUEUED, null, AT, AT, null, null, false, null))),
            new Event.ConfirmationUpdated(new Confirmation(
                    new OperationId("conf_1"),
                    PAYMENT,
                    "approval",
                    PRICE,
                    new OperationState(Status.FAILED, "approval", AT, LATER, null, "problem", false, null))),
            new Event.CardChargeStarted(new CardCharge(
                    new OperationId("chg_1"),
                    PAYMENT,
                    "pm_1",
                    PRICE,
                    new OperationState(Status.QUEUED, null, AT, AT, null, null, false, null),
                    null,
                    null)),
            new Event.CardChargeUpdated(new CardCharge(
                    new OperationId("chg_1"),
                    PAYMENT,
                    "pm_1",
                    PRICE,
                    new OperationState(Status.FAILED, "attempt", AT, LATER, null, "problem", false, null),
                    Fact.Advice.DO_NOT_TRY_AGAIN,
                    "lost_card")),
            new Event.CardSaved(PAYMENT, "pm_1"),
            new Event.ReversalStarted(
                    reversal(new OperationState(Status.QUEUED, null, AT, AT, null, null, false, null), false)),
            new Event.ApprovedLate(
                    reversal(new OperationState(Status.QUEUED, null, AT, AT, null, null, false, null), true)),
            new Event.ReversalUpdated(
                    reversal(new OperationState(Status.SUCCEEDED, "t", AT, LATER, null, null, false, "t"), true)),
            new Event.OrderOpened(new OrderSpec(
                    "opn_1",
                    new OrderName("A-1"),
                    new Terms(PRICE, null, false, true),
                    List.of(),
                    null,
                    null,
                    false,
                    "token",
                    AT,
                    LATER)),
            new Event.OrderOpened(new OrderSpec(
                    "opn_1",
                    new OrderName("A-1"),
                    new Terms(PRICE, null, true),
                    List.of(),
                    null,
                    null,
                    false,
                    "token",
                    AT,
                    LATER)),
            new Event.PaymentAuthorized(
                    new Hold(PAYMENT, "hold", PRICE, Fact.HoldStatus.OPEN, Hold.Role.APPLIED, AT, LATER, false)),
            new Event.HoldExpiring(
                    new Hold(PAYMENT, "hold", PRICE, Fact.HoldStatus.OPEN, Hold.Role.APPLIED, AT, LATER, true)),
            new Event.HoldUpdated(
                    new Hold(PAYMENT, "hold", PRICE, Fact.HoldStatus.RELEASED, Hold.Role.LAPSED, AT, LATER, true)),
            new Event.HoldOperationStarted(new Capture(
                    new OperationId("cap_1"),
                    PAYMENT,
                    "hold",
                    PART,
                    new OperationState(Status.QUEUED, null, AT, AT, null, null, false, null))),
            new Event.HoldOperationUpdated(new Release(
                    new OperationId("rel_1"),
                    PAYMENT,
                    "hold",
                    PRICE,
                    new OperationState(Status.SUCCEEDED, null, AT, LATER, null, null, false, null))),
            new Event.CaptureFailed(new Capture(
                    new OperationId("cap_1"),
                    PAYMENT,
                    "hold",
                    PART,
                    new OperationState(Status.FAILED, null, AT, LATER, null, "problem", false, null))),
            new Event.AttemptSeen(PAYMENT, "attempt", true),
            new Event.PaymentFailed(PAYMENT),
            new Event.PaymentExpired(PAYMENT),
            new Event.PaymentCancelled(PAYMENT, Payment.CancelReason.MERCHANT),
            new Event.PaymentCancelled(PAYMENT, Payment.CancelReason.NEW_TERMS),
            new Event.DetailsErased(PAYMENT),
            new Event.PaidOutside(PAYMENT, "note"),
            new Event.WalletTransferred("u1", "u2", 300, PRICE.currency(), "reason", AT),
            new Event.WalletTransferred("u1", "u2", 300, PRICE.currency(), null, AT),
            new Event.WalletAdjusted("u1", -300, PRICE.currency(), "reason", AT),
            new Event.PaymentRefunded(PAYMENT, REFUND),
            new Event.PaymentPaid(new Charge(CHARGE, PRICE, Charge.State.APPLIED, AT, "card", "4242")),
            new Event.PaymentMismatched(new Charge(CHARGE, PART, Charge.State.MISMATCHED, AT, null, null)),
            new Event.SurplusReceived(new Charge(CHARGE, PRICE, Charge.State.UNCONFIRMED_SURPLUS, AT, null, null)),
            new Event.ChargeUpdated(new Charge(CHARGE, PRICE, Charge.State.RETURNED, AT, null, null)),
            new Event.RefundTotalReported(CHARGE, PART),
            new Event.PartialRefundReported(CHARGE),
            new Event.RefundStarted(refund(new OperationState(Status.QUEUED, null, AT, AT, null, null, false, null))),
            new Event.RefundUpdated(refund(new OperationState(
                    Status.UNKNOWN,
                    null,
                    AT,
                    AT,
                    new OperationState.Permit("job/1", LATER, true),
                    "problem",
                    false,
                    null))),
            new Event.RefundSucceeded(
                    refund(new OperationState(Status.SUCCEEDED, "gateway", AT, LATER, null, null, false, null))),
            new Event.RefundFailed(refund(new OperationState(
                    Status.FAILED,
                    null,
                    AT,
                    LATER,
                    null,
                    "it was not sent, since it may repeat a refund that was lost in a restore",
                    true,
                    null))),
            new Event.DisputeOpened(new Dispute("dp_1", CHARGE, PART, Fact.DisputeStatus.OPEN, AT)),
            new Event.DisputeUpdated(new Dispute("dp_1", CHARGE, PART, Fact.DisputeStatus.WARNING, AT)),
            new Event.DisputeClosed(new Dispute("dp_1", CHARGE, PART, Fact.DisputeStatus.WON, AT)),
            new Event.FeesBooked(
                    7,
                    List.of(new FeeChange(
                            FeeChange.Purpose.FEE,
                            CHARGE.payment(),
                            CHARGE.id(),
                            "charge",
                            -25,
                            PRICE.currency(),
                            AT))),
            new Event.FeesBooked(
                    7,
                    List.of(new FeeChange(FeeChange.Purpose.TAX, null, "txn_1", "tax/fee", 14, PRICE.currency(), AT))),
            new Payout("payout_1", 7, "po_1", PRICE, 5, 1, AT, new Payout.Deposit("main", LATER), null)
                    .reversed(new Payout.Reversal(false, "closed", LATER)),
            new Event.CaseOpened(CASE),
            new Event.CaseResolved(
                    CASE.resolved(new Case.Resolution("act_1", Case.Action.ACCEPT, "api", "note", LATER))));

    private static final List<Task> TASKS = List.of(
            new Task.Inquire(ORDER, PAYMENT, "tx_1", true),
            new Task.Inquire(ORDER, PAYMENT, null, false),
            new Task.InquireForPayer(ORDER, PAYMENT, true),
            new Task.Sweep(ORDER, PAYMENT),
            new Task.WatchHold(ORDER, PAYMENT, "hold", AT),
            new Task.ExpireOrder(ORDER),
            new Task.OpenCheckout(ORDER, PAYMENT),
            new Task.CancelCheckout(ORDER, PAYMENT),
            new Task.SettleOperation(ORDER, REFUND),
            new Task.CheckSurplus(ORDER, CHARGE),
            new Task.ReportOrphans(ORDER, PAYMENT),
            new Task.SaveCard(ORDER, PAYMENT, "tx_1"),
            new Task.DeleteCard("pm_1"),
            new Task.EraseBodies(PAYMENT),
            new Task.ReportParked(7),
            new Task.Reread(7),
            new Task.Deliver("endpoint", ORDER, 3),
            new Task.Redeliver("endpoint", AT, true),
            new Task.Reconcile("rec_1"),
            new Task.BookHeldFees(new CaseId("case_1")),
            new Task.CloseDay(7, LocalDate.of(2027, 1, 10), true),
            new Task.Alert());

    private static final List<Fact> FACTS = List.of(
            new Fact.Pending("attempt"),
            new Fact.Declined("attempt"),
            new Fact.Charged("tx_1", PRICE, AT, "card", "4242"),
            new Fact.FinalDecline("attempt"),
            new Fact.FinalDecline("attempt", Fact.Advice.TRY_AGAIN_LATER, "51"),
            new Fact.FinalDecline("attempt", Fact.Advice.AUTHENTICATE, null),
            new Fact.Approved("approval", PRICE),
            new Fact.Authorized("hold", PRICE, Fact.HoldStatus.OPEN, AT, AT),
            new Fact.Closed(),
            new Fact.NothingCharged(),
            new Fact.Refunded("rf_1", "tx_1", PART, Fact.RefundStatus.PENDING, "re_1", AT),
            new Fact.RefundedTotal("tx_1", PART),
            new Fact.RefundedSome("tx_1"),
            new Fact.Disputed("dp_1", "tx_1", PART, Fact.DisputeStatus.LOST, AT),
            new Fact.Hint("tx_1"));

    @Test
    void everyEventHasItsGoldenForm() throws IOException {
        assertCovers(Event.class, EVENTS);
        assertGolden(
                "events",
                EVENTS,
                event -> event.type().code() + " " + EventFormat.version(event) + " " + EventFormat.write(event),
                line -> EventFormat.read(line[0], Integer.parseInt(line[1]), JSON.json(line[2])));
    }

    @Test
    void everyJobHasItsGoldenForm() throws IOException {
        assertCovers(Task.class, TASKS);
        assertGolden(
                "jobs",
                TASKS,
                task -> task.encode().kind() + " " + task.encode().version() + " "
                        + task.encode().data(),
                line -> TaskFormat.read(
                        new JobPayload.Encoded(line[0], Integer.parseInt(line[1]), JSON.json(line[2]))));
    }

    @Test
    void everyParkedFactHasItsGoldenForm() throws IOException {
        assertCovers(Fact.class, FACTS);
        assertGolden(
                "findings",
                FACTS.stream()
                        .map(fact -> Finding.of("reference", fact).withLead("lead"))
                        .toList(),
                finding -> "finding 1 " + FindingFormat.write(finding),
                line -> FindingFormat.read(JSON.json(line[2])));
    }

    @Test
    void aCasesMessageKeepsItsCodeAndValues() {
        Message message = Message.of("outer", "{0}: {1}", Message.of("inner", "a refund of {0}", PART), "why");
        Case worded = new Case(CASE.id(), CASE.kind(), "topic", message, CASE.actions(), null, null, null, AT, null);

        assertThat(CaseFormat.write(worded).data()).contains("""
   "summary":"a refund of 3.00 EGP: why","message":{"code":"outer","values":[{"code":"inner","values":[{"minor":300,"currency":"EGP"}],"text":"a refund of 3.00 EGP"},"why"]}""");
        assertThat(CaseFormat.read(CaseFormat.write(worded))).isEqualTo(worded);
    }

    @Test
    void everyStoredConstantKeepsItsName() throws IOException {
        List<Class<? extends Enum<?>>> stored = List.of(
                Charge.State.class,
                Refund.Origin.class,
                Status.class,
                Payment.CancelReason.class,
                Case.Kind.class,
                Case.Action.class,
                Fact.RefundStatus.class,
                Fact.DisputeStatus.class,
                Fact.HoldStatus.class,
                Hold.Role.class,
                Posting.Kind.class);

        assertThat(stored)
                .map(type -> Stream.of(type.getEnumConstants())
                        .map(EnumNames::of)
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(golden("constants"));
    }

    @Test
    void aFieldFromALaterReleaseIsIgnoredButALaterVersionOrTypeIsRefused() {
        JSON data = JSON.json("{\"payment\":\"pay_1\",\"added\":{\"later\":1}}");

        assertThat(EventFormat.read("payment.failed", 1, data)).isEqualTo(new Event.PaymentFailed(PAYMENT));
        assertThat(TaskFormat.read(new JobPayload.Encoded("EraseBodies", 1, data)))
                .isEqualTo(new Task.EraseBodies(PAYMENT));
        assertThatThrownBy(() -> EventFormat.read("payment.failed", 2, data)).hasMessageContaining("a newer Wasl");
        assertThatThrownBy(() -> EventFormat.read("payment.teleported", 1, data))
                .hasMessageContaining("a newer Wasl");
        assertThatThrownBy(() -> TaskFormat.read(new JobPayload.Encoded("EraseBodies", 2, data)))
                .hasMessageContaining("a newer Wasl");
    }

    private static <T> void assertGolden(
            String name, List<T> values, Function<T, String> write, Function<String[], T> read) throws IOException {
        List<String> golden = golden(name);

        assertThat(values.stream()
                        .map(write)
                        .filter(line -> !golden.contains(line))
                        .collect(Collectors.joining("\n")))
                .as("forms that golden/%s.txt lacks", name)
                .isEmpty();
        assertThat(golden).map(line -> read.apply(line.split(" ", 3))).hasSameElementsAs(values);
    }

    private static void assertCovers(Class<?> sealed, List<?> values) {
        for (Class<?> variant : sealed.getPermittedSubclasses()) {
            if (variant.isSealed()) {
                assertCovers(variant, values);
            } else {
                assertThat(values).hasAtLeastOneElementOfType(variant);
            }
        }
    }

    private static Reversal reversal(OperationState state, boolean approvedLate) {
        return new Reversal(new OperationId("rev_1"), PAYMENT, new OperationId("chg_1"), PRICE, state, approvedLate);
    }

    private static List<String> golden(String name) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/golden", name + ".txt"));
    }

    private static Refund refund(OperationState state) {
        return new Refund(REFUND, CHARGE, PART, Refund.Origin.MERCHANT, "reason", state);
    }
}
