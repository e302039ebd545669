package dev.wasl.core.rules;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.Case;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Standing;
import dev.wasl.core.request.Refusal;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a person's decision does. It is the one way that money moves without the gateway's word. */
final class CaseActions {
    private CaseActions() {}

    static String resolve(Draft draft, Command.Resolve resolve) {
        Case matter = draft.order().matter(resolve.caseId());
        Case.Resolution resolution = resolve.resolution();
        if (matter.wasResolvedBy(resolution)) {
            return matter.id();
        }
        draft.emit(new Event.CaseResolved(matter.resolved(resolution)));
        String subject = requireNonNull(matter.subject());
        Optional<Refund> refund = draft.order().refund(subject);
        ChargeKey charge =
                refund.map(Refund::charge).orElseGet(() -> new ChargeKey(requireNonNull(matter.payment()), subject));
        switch (resolution.action()) {
            case ACCEPT -> accept(draft, draft.standing(charge).charge());
            case REFUND ->
                RefundRules.startOwn(draft, draft.standing(charge), owed(draft.standing(charge), refund), matter.id());
            case REFUNDED_OUTSIDE ->
                RefundRules.startOutside(
                        draft, draft.standing(charge), owed(draft.standing(charge), refund), matter.id());
            case RECORD_REFUND -> recordRefund(draft, draft.standing(charge), resolve.amount());
            case SUCCEEDED -> RefundRules.change(draft, refund.orElseThrow().doneAt(draft.now()));
            case FAILED ->
                RefundRules.change(
                        draft,
                        refund.orElseThrow()
                                .knownAs(null)
                                .failedAt(draft.now(), "a person found that it was not made"));
            case RETRY, DISMISS, SETTLED -> {}
        }
        return matter.id();
    }

    private static long owed(Standing standing, Optional<Refund> failed) {
        return Math.min(
                standing.available(),
                failed.map(refund -> refund.amount().minor()).orElse(Long.MAX_VALUE));
    }

    private static void accept(Draft draft, Charge charge) {
        PaymentRules.requireUnpaid(draft.order());
        Payment payment = draft.order().payment(charge.key().payment());
        if (payment.cancelled()) {
            throw new Refusal(Refusal.Code.INVALID_STATE, "the payment was cancelled, so it can only be refunded");
        }
        if (!charge.amount().currency().equals(payment.intent().terms().amount().currency())) {
            throw new Refusal(Refusal.Code.INVALID_STATE, "money in another currency can only be refunded");
        }
        ChargeRules.apply(draft, charge);
    }

    private static void recordRefund(Draft draft, Standing standing, @Nullable Long amount) {
        Money charged = standing.charge().amount();
        if (amount == null || amount <= 0 || amount > charged.minor()) {
            throw new InvalidField("amount", "must be what the gateway refunded, from 1 to " + charged.minor());
        }
        RefundRules.change(draft, RefundTotals.unnamed(draft, standing.charge().key(), charged.withMinor(amount)));
    }
}
