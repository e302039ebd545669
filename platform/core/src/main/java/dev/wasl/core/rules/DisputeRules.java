package dev.wasl.core.rules;

import dev.wasl.core.order.Charge;
import dev.wasl.core.order.Dispute;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Names;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.notice.Fact;
import java.util.Comparator;
import java.util.Optional;

final class DisputeRules {
    private static final Comparator<Dispute> PROGRESS = Comparator.comparing(Dispute::status)
            .thenComparingLong(dispute -> dispute.amount().minor());

    private DisputeRules() {}

    static void observe(Draft draft, Dispute seen) {
        if (draft.order()
                .dispute(seen.charge(), seen.id())
                .map(known -> PROGRESS.compare(seen, known) > 0)
                .orElse(true)) {
            record(draft, seen);
        }
    }

    private static void record(Draft draft, Dispute seen) {
        Optional<Dispute> known = draft.order().dispute(seen.charge(), seen.id());
        if (known.isPresent() && known.get().status() == seen.status()) {
            draft.emit(new Event.DisputeUpdated(seen));
            return;
        }
        draft.emit(
                switch (seen.status()) {
                    case WARNING -> new Event.DisputeUpdated(seen);
                    case OPEN -> new Event.DisputeOpened(seen);
                    case LOST, WON -> new Event.DisputeClosed(seen);
                });
    }

    /** A chargeback that a person was told of. It falls on the applied charge, or else on the payment's first. */
    static String enter(Draft draft, Command.RecordDispute entered) {
        Order order = draft.order();
        Charge charge = order.appliedChargeOf(entered.payment())
                .or(() -> order.chargesOf(entered.payment()).stream().findFirst())
                .filter(any -> order.payment(entered.payment()).intent().payingWallet() == null)
                .orElseThrow(
                        () -> new Refusal(Refusal.Code.INVALID_STATE, "no gateway has taken money for this payment"));
        long others = order.standing(charge).disputes().stream()
                .filter(dispute -> dispute.holdsMoney() && !dispute.id().equals(entered.reference()))
                .mapToLong(dispute -> dispute.amount().minor())
                .sum();
        long most = Math.max(0, charge.amount().minor() - others);
        if (entered.amount() > most) {
            throw new InvalidField(
                    "amount", "must be at most " + most + ", the part of the charge that is not yet disputed");
        }
        Dispute dispute = new Dispute(
                entered.reference(),
                charge.key(),
                charge.amount().withMinor(entered.amount()),
                entered.status(),
                draft.now());
        order.dispute(charge.key(), dispute.id())
                .ifPresentOrElse(known -> correct(draft, known, dispute), () -> record(draft, dispute));
        return entered.payment();
    }

    /** A person may change the amount or the verdict. An earlier stage with the same amount is a request that came late. */
    private static void correct(Draft draft, Dispute known, Dispute entered) {
        boolean sameAmount = entered.amount().equals(known.amount());
        boolean earlierStage =
                entered.status().compareTo(known.status()) < 0 && entered.status() != Fact.DisputeStatus.LOST;
        if (earlierStage && !sameAmount) {
            throw new Refusal(
                    Refusal.Code.INVALID_STATE,
                    "the dispute is already " + Names.of(known.status()) + "; send that status to change its amount");
        }
        if (!earlierStage && !(sameAmount && entered.status() == known.status())) {
            record(draft, entered);
        }
    }
}
