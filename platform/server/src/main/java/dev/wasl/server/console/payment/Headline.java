package dev.wasl.server.console.payment;

import dev.wasl.core.domain.Payment;
import dev.wasl.core.payments.HoldView;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.RefundView;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What must be seen of a payment at a glance. Its status alone would call a charged-back payment "paid".
 *
 * @param amount what paid the order, or else what is asked
 * @param remarks where money stands that the status does not account for, the gravest first
 */
public record Headline(Payment.Status status, Money amount, List<Remark> remarks) {
    public enum Kind {
        CHARGED_BACK,
        DISPUTED,
        REFUND_UNKNOWN,
        REFUND_PENDING,
        MONEY_HELD,
        STILL_RESERVED,
        PARTLY_REFUNDED,
        MONEY_RETURNED,
        DISPUTE_WARNING,
        DISPUTE_WON,
        OTHER_AMOUNT,
        PARTLY_CAPTURED;

        private boolean contradictsPaid() {
            return this == CHARGED_BACK || this == DISPUTED || this == PARTLY_REFUNDED;
        }
    }

    /** @param reference a dispute's, and otherwise empty */
    public record Remark(Kind kind, Money amount, String reference) {}

    public static Headline of(PaymentView payment) {
        Money asked = new Money(payment.amount(), payment.currency());
        Stream<Remark> remarks = Stream.concat(
                payment.charges().stream().flatMap(charge -> remarksOn(payment, charge)),
                payment.holds().stream()
                        .filter(hold -> hold.status() == HoldView.Status.RELEASING)
                        .map(hold -> new Remark(Kind.STILL_RESERVED, new Money(hold.amount(), hold.currency()), "")));
        Money amount = payment.amountPaid() > 0 ? asked.withMinor(payment.amountPaid()) : asked;
        Kind difference = payment.holds().isEmpty() ? Kind.OTHER_AMOUNT : Kind.PARTLY_CAPTURED;
        return new Headline(
                payment.status(),
                amount,
                Stream.concat(
                                remarks,
                                amount.equals(asked) ? Stream.empty() : Stream.of(new Remark(difference, asked, "")))
                        .sorted(Comparator.comparing(Remark::kind))
                        .toList());
    }

    /** Whether the status may be shown as it is. */
    public boolean statusHolds() {
        return status != Payment.Status.PAID
                || remarks.stream().noneMatch(remark -> remark.kind().contradictsPaid());
    }

    public List<Enum<?>> badges() {
        return Stream.<Enum<?>>concat(
                        statusHolds() ? Stream.of(status) : Stream.empty(),
                        remarks.stream().map(Remark::kind).distinct())
                .toList();
    }

    private static Stream<Remark> remarksOn(PaymentView payment, PaymentView.ChargeView charge) {
        Money charged = new Money(charge.amount(), charge.currency());
        ToLongFunction<String> refunds = status -> payment.refunds().stream()
                .filter(refund -> refund.transactionId().equals(charge.transactionId())
                        && refund.status().equals(status))
                .mapToLong(RefundView::amount)
                .sum();
        List<Remark> disputes = payment.disputes().stream()
                .filter(dispute -> dispute.transactionId().equals(charge.transactionId()))
                .map(dispute ->
                        new Remark(kindOf(dispute.status()), charged.withMinor(dispute.amount()), dispute.reference()))
                .toList();
        long refunded = refunds.applyAsLong("succeeded");
        Map<Kind, Long> sums = new EnumMap<>(Map.of(
                Kind.REFUND_PENDING,
                refunds.applyAsLong("pending"),
                Kind.REFUND_UNKNOWN,
                refunds.applyAsLong("unknown")));
        if (charge.state().equals("applied")) {
            sums.put(Kind.PARTLY_REFUNDED, refunded < charged.minor() ? refunded : 0);
        } else {
            long disputed = disputes.stream()
                    .filter(remark -> remark.kind().contradictsPaid())
                    .mapToLong(remark -> remark.amount().minor())
                    .sum();
            sums.put(
                    Kind.MONEY_HELD,
                    charged.minor()
                            - refunded
                            - disputed
                            - sums.values().stream().mapToLong(minor -> minor).sum());
            sums.put(Kind.MONEY_RETURNED, refunded);
        }
        return Stream.concat(
                disputes.stream(),
                sums.entrySet().stream()
                        .filter(sum -> sum.getValue() > 0)
                        .map(sum ->
                                new Remark(sum.getKey(), charged.withMinor(Math.min(sum.getValue(), Money.MAX)), "")));
    }

    private static Kind kindOf(Fact.DisputeStatus status) {
        return switch (status) {
            case WARNING -> Kind.DISPUTE_WARNING;
            case OPEN -> Kind.DISPUTED;
            case LOST -> Kind.CHARGED_BACK;
            case WON -> Kind.DISPUTE_WON;
        };
    }
}
