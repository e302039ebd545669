package dev.wasl.core.rules;

import dev.wasl.core.order.Charge;
import dev.wasl.core.order.Dispute;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.request.Refusal;
import dev.wasl.spi.InvalidField;
import java.util.Comparator;
import java.util.Optional;

final class DisputeRules {
    private static final Comparator<Dispute> PROGRESS = Comparator.comparing(Dispute::status)
            .thenComparingLong(dispute -> dispute.amount().minor());

    private DisputeRules() {}

    static void observe(Draft draft, Dispute seen) {
        Optional<Dispute> known = draft.order().dispute(seen.charge(), seen.id());
        if (known.isPresent() && PROGRESS.compare(seen, known.get()) <= 0) {
            return;
        }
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
        observe(
                draft,
                new Dispute(
                        entered.reference(),
                        charge.key(),
                        charge.amount().withMinor(entered.amount()),
                        entered.status(),
                        draft.now()));
        return entered.payment();
    }
}
