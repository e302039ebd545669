package dev.wasl.core.domain;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.notice.Fact;
import java.util.Comparator;
import java.util.Optional;

public final class DisputeRules {
    private static final Comparator<Dispute> PROGRESS = Comparator.comparing(Dispute::status)
            .thenComparingLong(dispute -> dispute.amount().minor());

    private DisputeRules() {}

    static void applyFact(Decision decision, Dispute seen) {
        if (decision.order()
                .dispute(seen.charge(), seen.id())
                .map(known -> PROGRESS.compare(seen, known) > 0)
                .orElse(true)) {
            record(decision, seen);
        }
    }

    private static void record(Decision decision, Dispute seen) {
        Optional<Dispute> known = decision.order().dispute(seen.charge(), seen.id());
        if (known.isPresent() && known.get().status() == seen.status()) {
            decision.emit(new Event.DisputeUpdated(seen));
            return;
        }
        decision.emit(
                switch (seen.status()) {
                    case WARNING -> new Event.DisputeUpdated(seen);
                    case OPEN -> new Event.DisputeOpened(seen);
                    case LOST, WON -> new Event.DisputeClosed(seen);
                });
        if (seen.holdsMoney()) {
            CaseRules.open(
                    decision,
                    new NewCase(
                            Case.Kind.DISPUTE,
                            seen.id(),
                            Message.of(
                                    "dispute",
                                    "The payer's bank took back {0} in dispute {1}.",
                                    seen.amount(),
                                    seen.id()),
                            seen.charge().payment(),
                            seen.amount(),
                            true));
        }
    }

    /** A chargeback that a person was told of. It falls on the applied charge, or else on the payment's first. */
    public record Enter(PaymentId payment, String reference, long amount, Fact.DisputeStatus status)
            implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            Charge charge = order.appliedChargeOf(payment)
                    .or(() -> order.chargesOf(payment).stream().findFirst())
                    .filter(any -> order.payment(payment).spec().hasGateway())
                    .orElseThrow(() ->
                            new Rejection(Rejection.Code.INVALID_STATE, "no gateway has taken money for this payment"));
            long others = order.balanceOf(charge).disputes().stream()
                    .filter(dispute -> dispute.holdsMoney() && !dispute.id().equals(reference))
                    .mapToLong(dispute -> dispute.amount().minor())
                    .sum();
            long most = Math.max(0, charge.amount().minor() - others);
            if (amount > most) {
                throw new InvalidField(
                        "amount", "must be at most " + most + ", the part of the charge that is not yet disputed");
            }
            Dispute dispute =
                    new Dispute(reference, charge.key(), charge.amount().withMinor(amount), status, decision.now());
            order.dispute(charge.key(), dispute.id())
                    .ifPresentOrElse(known -> correct(decision, known, dispute), () -> record(decision, dispute));
            decision.answerWith(payment.value());
        }
    }

    /** A person may change the amount or the verdict. An earlier stage with the same amount is a request that came late. */
    private static void correct(Decision decision, Dispute known, Dispute entered) {
        boolean sameAmount = entered.amount().equals(known.amount());
        boolean earlierStage =
                entered.status().compareTo(known.status()) < 0 && entered.status() != Fact.DisputeStatus.LOST;
        if (earlierStage && !sameAmount) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    "the dispute is already " + EnumNames.of(known.status())
                            + "; send that status to change its amount");
        }
        if (!earlierStage && !(sameAmount && entered.status() == known.status())) {
            record(decision, entered);
        }
    }
}
