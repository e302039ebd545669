package dev.wasl.core.history;

import dev.wasl.core.cases.Case;
import dev.wasl.core.ledger.LedgerAccount;
import dev.wasl.core.ledger.Postings;
import dev.wasl.core.ledger.Transfer;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.FeeChange;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Terms;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Names;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** The rows that an order's state comes to. The writer stores them, and {@code wasl verify} expects them. */
public final class Projections {
    private Projections() {}

    public static OrdersRecord order(Order order) {
        List<Payment> payments = order.payments();
        Terms terms = payments.get(payments.size() - 1).intent().terms();
        String applied = order.appliedCharge().map(charge -> charge.key().id()).orElse(null);
        return new OrdersRecord(
                order.merchant(),
                order.name(),
                order.id(),
                order.sequence(),
                terms.amount().minor(),
                code(terms.amount()),
                terms.wallet(),
                applied);
    }

    public static PaymentsRecord payment(Order order, Payment payment) {
        Intent intent = payment.intent();
        Money amount = intent.terms().amount();
        String code = payment.action() instanceof Checkouts.Action.Code toPay ? toPay.code() : null;
        return new PaymentsRecord(
                order.merchant(),
                intent.id(),
                order.id(),
                intent.account(),
                Names.of(order.status(payment)),
                amount.minor(),
                code(amount),
                code,
                intent.createdAt());
    }

    public static ChargesRecord charge(Order order, Charge charge) {
        ChargeKey key = charge.key();
        return new ChargesRecord(
                order.merchant(),
                key.id(),
                accountOf(order, key),
                key.payment(),
                order.id(),
                Names.of(charge.state()),
                charge.amount().minor(),
                code(charge.amount()));
    }

    public static RefundsRecord refund(Order order, Refund refund) {
        return new RefundsRecord(
                order.merchant(),
                refund.id(),
                refund.charge().payment(),
                order.id(),
                Names.of(refund.origin()),
                Names.of(refund.status()),
                refund.gatewayId(),
                refund.amount().minor(),
                code(refund.amount()));
    }

    public static CasesRecord matter(StreamKey stream, Case matter) {
        return new CasesRecord(
                stream.merchant(),
                matter.id(),
                stream.id(),
                Names.of(matter.kind()),
                matter.topic(),
                matter.status(),
                Codec.store(matter),
                1,
                null);
    }

    /** The entries of the event that led from one state to the next, without their wallet checkpoints. */
    public static List<EntriesRecord> entries(Order before, Order after, Recorded recorded) {
        if (recorded.event() instanceof Event.FeesBooked) {
            return feeEntries(recorded);
        }
        if (!(recorded.event() instanceof Event.AboutCharge)) {
            return List.of();
        }
        List<EntriesRecord> entries = new ArrayList<>();
        for (Transfer transfer : Postings.between(before, after, recorded.at())) {
            entries.add(new EntriesRecord(
                    after.merchant(),
                    after.id(),
                    recorded.sequence(),
                    entries.size() + 1,
                    Names.of(transfer.kind()),
                    transfer.debit(),
                    transfer.credit(),
                    transfer.amount().minor(),
                    code(transfer.amount()),
                    accountOf(after, transfer.charge()),
                    transfer.charge().payment(),
                    transfer.charge().id(),
                    transfer.at().truncatedTo(ChronoUnit.MILLIS),
                    recorded.at(),
                    transfer.wallet().orElse(null),
                    null,
                    null,
                    null));
        }
        return entries;
    }

    public static List<EntriesRecord> feeEntries(Recorded recorded) {
        Event.FeesBooked fees = (Event.FeesBooked) recorded.event();
        String gateway = LedgerAccount.gateway(fees.account());
        String kind = Names.of(Transfer.Kind.FEE);
        List<EntriesRecord> entries = new ArrayList<>();
        for (FeeChange change : fees.changes()) {
            boolean kept = change.amount() > 0;
            entries.add(new EntriesRecord(
                    recorded.stream().merchant(),
                    recorded.stream().id(),
                    recorded.sequence(),
                    entries.size() + 1,
                    kind,
                    kept ? LedgerAccount.FEES : gateway,
                    kept ? gateway : LedgerAccount.FEES,
                    Math.abs(change.amount()),
                    change.currency(),
                    fees.account(),
                    change.payment(),
                    change.charge(),
                    Instant.ofEpochMilli(change.atMillis()),
                    recorded.at(),
                    null,
                    null,
                    null,
                    change.id()));
        }
        return entries;
    }

    private static int accountOf(Order order, ChargeKey charge) {
        return order.payment(charge.payment()).intent().account();
    }

    private static String code(Money amount) {
        return amount.currency().getCurrencyCode();
    }
}
