package dev.wasl.core.store;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.schema.tables.records.PayoutsRecord;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that events come to. The writer stores them, and {@code wasl verify} expects them. */
final class Projections {
    private Projections() {}

    static OrdersRecord order(Order order) {
        Terms terms = order.terms();
        Order.Status status = order.status();
        return new OrdersRecord()
                .setMerchant(order.merchant())
                .setName(order.name().value())
                .setId(order.id().value())
                .setSequence(order.sequence())
                .setAmount(terms.amount().minor())
                .setCurrency(code(terms.amount()))
                .setWallet(terms.wallet())
                .setClosure(status == Order.Status.OPEN || status == Order.Status.PAID ? null : EnumNames.of(status))
                .setAppliedCharge(
                        order.appliedCharge().map(charge -> charge.key().id()).orElse(null));
    }

    static PaymentsRecord payment(Order order, Payment payment) {
        PaymentSpec spec = payment.spec();
        return new PaymentsRecord()
                .setMerchant(order.merchant())
                .setId(spec.id().value())
                .setOrderId(order.id().value())
                .setAccountId(spec.account())
                .setStatus(EnumNames.of(order.status(payment)))
                .setAmount(spec.terms().amount().minor())
                .setCurrency(code(spec.terms().amount()))
                .setCode(codeToPay(payment))
                .setCreatedAt(spec.createdAt());
    }

    static @Nullable String codeToPay(Payment payment) {
        return payment.action() instanceof Checkouts.Action.Code toPay ? toPay.code() : null;
    }

    static ChargesRecord charge(Order order, Charge charge) {
        ChargeKey key = charge.key();
        return new ChargesRecord()
                .setMerchant(order.merchant())
                .setTransactionId(key.id())
                .setAccountId(order.payment(key.payment()).spec().account())
                .setPaymentId(key.payment().value())
                .setOrderId(order.id().value())
                .setState(EnumNames.of(charge.state()))
                .setAmount(charge.amount().minor())
                .setCurrency(code(charge.amount()));
    }

    static RefundsRecord refund(Order order, Refund refund) {
        return new RefundsRecord()
                .setMerchant(order.merchant())
                .setId(refund.id().value())
                .setPaymentId(refund.payment().value())
                .setOrderId(order.id().value())
                .setOrigin(EnumNames.of(refund.origin()))
                .setStatus(EnumNames.of(refund.status()))
                .setGatewayId(refund.state().gatewayId())
                .setAmount(refund.amount().minor())
                .setCurrency(code(refund.amount()));
    }

    static CasesRecord supportCase(StreamKey stream, Case value) {
        return new CasesRecord()
                .setMerchant(stream.merchant())
                .setId(value.id().value())
                .setStream(stream.id().value())
                .setKind(EnumNames.of(value.kind()))
                .setTopic(value.topic())
                .setStatus(value.status())
                .setData(CaseFormat.write(value))
                .setOccurrences(1);
    }

    /** Empty unless the event changed a payout. */
    static Optional<PayoutsRecord> payout(StoredEvent stored) {
        if (!(stored.event() instanceof Event.PayoutChanged changed)) {
            return Optional.empty();
        }
        Payout payout = changed.payout();
        return Optional.of(new PayoutsRecord()
                .setMerchant(stored.stream().merchant())
                .setId(payout.id())
                .setSequence(stored.sequence())
                .setAccountId(payout.account())
                .setReference(payout.reference())
                .setStatus(EnumNames.of(payout.status()))
                .setAmount(payout.amount().minor())
                .setCurrency(code(payout.amount()))
                .setSentAt(payout.sentAt().truncatedTo(ChronoUnit.MILLIS))
                .setDepositedAt(
                        payout.deposit() == null ? null : payout.deposit().at().truncatedTo(ChronoUnit.MILLIS))
                .setData(Codec.store(PayoutFormat.fields(payout))));
    }

    /** Without their wallet checkpoints. */
    static List<EntriesRecord> entries(StoredEvent event, List<Posting> postings) {
        List<EntriesRecord> entries = new ArrayList<>();
        for (Posting posting : postings) {
            EntriesRecord entry = new EntriesRecord()
                    .setMerchant(event.stream().merchant())
                    .setStream(event.stream().id().value())
                    .setSequence(event.sequence())
                    .setLeg(entries.size() + 1)
                    .setKind(EnumNames.of(posting.kind()))
                    .setDebit(posting.debit())
                    .setCredit(posting.credit())
                    .setAmount(posting.amount().minor())
                    .setCurrency(code(posting.amount()))
                    .setAccountId(PaymentSpec.NO_ACCOUNT)
                    .setOccurredAt(posting.at().truncatedTo(ChronoUnit.MILLIS))
                    .setBookedAt(event.at())
                    .setWallet(posting.wallet().orElse(null));
            Posting.Source source = posting.source();
            if (source != null) {
                entry.setAccountId(source.account())
                        .setPaymentId(
                                source.payment() == null
                                        ? null
                                        : source.payment().value())
                        .setTransactionId(source.transaction())
                        .setFeeId(source.fee());
            }
            entries.add(entry);
        }
        return entries;
    }

    private static String code(Money amount) {
        return amount.currency().getCurrencyCode();
    }
}
