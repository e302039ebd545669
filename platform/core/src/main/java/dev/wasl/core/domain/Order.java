package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known of one order. It is immutable: {@link #evolve} gives the next state. */
public final class Order {
    public enum Status {
        OPEN,
        /** It has an active hold. Meanwhile it takes no other payment, and does not expire. */
        AUTHORIZED,
        PAID,
        CANCELLED,
        EXPIRED
    }

    private final String merchant;
    private final StreamId id;
    private final Map<PaymentId, Payment> payments = new LinkedHashMap<>();
    private final Map<ChargeKey, Charge> charges = new LinkedHashMap<>();
    private final Map<OperationId, Refund> refunds = new LinkedHashMap<>();
    /** Confirmations, charges of saved cards, and reversals. */
    private final Map<OperationId, MoneyOperation> operations = new LinkedHashMap<>();

    private final Map<PaymentId, String> savedCards = new LinkedHashMap<>();

    private final Map<List<Object>, Dispute> disputes = new LinkedHashMap<>();
    private final Map<ChargeKey, Money> reportedTotals = new LinkedHashMap<>();
    private final Set<ChargeKey> partlyRefunded = new LinkedHashSet<>();
    private final Map<CaseId, Case> cases = new LinkedHashMap<>();
    private final List<OrderSpec> openings = new ArrayList<>();
    private final Map<PaymentId, OrderSpec> chosen = new LinkedHashMap<>();
    private OrderHolds holds = OrderHolds.NONE;
    private @Nullable OrderSpec spec;
    private @Nullable Status closure;
    private int sequence;

    private Order(String merchant, StreamId id) {
        this.merchant = merchant;
        this.id = id;
    }

    public static Order replay(String merchant, StreamId id, List<Event> history) {
        Order order = new Order(merchant, id);
        history.forEach(order::apply);
        return order;
    }

    public Order evolve(Event event) {
        Order next = new Order(merchant, id);
        next.payments.putAll(payments);
        next.charges.putAll(charges);
        next.refunds.putAll(refunds);
        next.operations.putAll(operations);
        next.savedCards.putAll(savedCards);
        next.disputes.putAll(disputes);
        next.reportedTotals.putAll(reportedTotals);
        next.partlyRefunded.addAll(partlyRefunded);
        next.cases.putAll(cases);
        next.openings.addAll(openings);
        next.chosen.putAll(chosen);
        next.holds = holds;
        next.spec = spec;
        next.closure = closure;
        next.sequence = sequence;
        next.apply(event);
        return next;
    }

    private void apply(Event event) {
        sequence++;
        if (event instanceof Event.OrderOpened opening) {
            openings.add(opening.spec());
            spec = opening.spec();
            closure = null;
        } else if (event instanceof Event.OrderCancelled) {
            closure = Status.CANCELLED;
        } else if (event instanceof Event.OrderExpired) {
            closure = Status.EXPIRED;
        } else if (event instanceof Event.PaymentCreated created) {
            add(created);
        } else if (event instanceof Event.CheckoutRenewed renewed) {
            put(payment(renewed.payment()).renewed(renewed.reference()));
        } else if (event instanceof Event.CheckoutOpened opened) {
            put(payment(opened.payment()).opened(opened.checkout(), opened.action()));
        } else if (event instanceof Event.CheckoutRefused refused) {
            put(payment(refused.payment())
                    .closed(
                            refused.unavailable()
                                    ? Payment.Failure.GATEWAY_UNAVAILABLE
                                    : Payment.Failure.GATEWAY_REFUSED,
                            refused.reason()));
        } else if (event instanceof Event.AttemptSeen seen) {
            put(payment(seen.payment())
                    .attempted(seen.attempt(), seen.declined() ? Payment.Attempt.DECLINED : Payment.Attempt.PENDING));
        } else if (event instanceof Event.CheckoutDeclined declined) {
            put(payment(declined.payment())
                    .attempted(declined.attempt(), Payment.Attempt.FINALLY_DECLINED)
                    .closed(Payment.Failure.DECLINED, null));
        } else if (event instanceof Event.CheckoutRetried retried) {
            put(payment(retried.payment()).retried(retried.reference()));
        } else if (event instanceof Event.OfConfirmation changed) {
            operations.put(changed.confirmation().id(), changed.confirmation());
        } else if (event instanceof Event.OfReversal changed) {
            operations.put(changed.reversal().id(), changed.reversal());
        } else if (event instanceof Event.OfCardCharge changed) {
            if (operations.put(changed.cardCharge().id(), changed.cardCharge()) == null) {
                put(payment(changed.payment()).onSavedCard());
            }
        } else if (event instanceof Event.CardSaved saved) {
            savedCards.put(saved.payment(), saved.method());
        } else if (event instanceof Event.OfHold changed) {
            holds = holds.with(changed.hold());
        } else if (event instanceof Event.OfHoldOperation changed) {
            holds = holds.with(changed.operation());
        } else if (event instanceof Event.PaymentExpired expired) {
            put(payment(expired.payment()).closed(Payment.Failure.EXPIRED, null));
        } else if (event instanceof Event.PaymentCancelled cancelled) {
            put(payment(cancelled.payment()).cancelledFor(cancelled.reason()));
        } else if (event instanceof Event.DetailsErased erased) {
            put(payment(erased.payment()).asErased());
        } else if (event instanceof Event.OfCharge changed) {
            charges.put(changed.key(), changed.charge());
        } else if (event instanceof Event.OfRefund changed) {
            refunds.put(changed.refund().id(), changed.refund());
        } else if (event instanceof Event.OfDispute changed) {
            disputes.put(List.of(changed.key(), changed.dispute().id()), changed.dispute());
        } else if (event instanceof Event.RefundTotalReported reported) {
            reportedTotals.put(reported.key(), reported.total());
        } else if (event instanceof Event.PartialRefundReported reported) {
            partlyRefunded.add(reported.key());
        } else if (event instanceof Event.OfCase changed) {
            cases.put(changed.supportCase().id(), changed.supportCase());
        } else if (event instanceof Event.PaidOutside) {
            // The charge that follows says all that the rules need.
        } else if (event instanceof Event.OfWallets) {
            throw new IllegalArgumentException("a change to wallets belongs to no order");
        } else if (event instanceof Event.PaymentFailed || event instanceof Event.PaymentRefunded) {
            // These only announce what earlier events brought about.
        } else if (event instanceof Event.OfAccount) {
            throw new IllegalArgumentException("fees and payouts belong to no order");
        }
    }

    /** The merchant's payment sets the order's terms. If the order had ended, it opens again, with no page and no expiry. */
    private void add(Event.PaymentCreated created) {
        PaymentSpec payment = created.spec();
        if (created.byPayer()) {
            chosen.put(payment.id(), requireNonNull(spec));
        } else {
            spec = spec().filter(any -> acceptsPayers(payment.createdAt()))
                    .map(open -> open.with(payment.terms(), open.token()))
                    .orElse(null);
            closure = null;
        }
        put(Payment.created(payment, created.reference()));
    }

    private void put(Payment payment) {
        payments.put(payment.id(), payment);
    }

    public String merchant() {
        return merchant;
    }

    public StreamId id() {
        return id;
    }

    public StreamKey key() {
        return new StreamKey(merchant, id);
    }

    /** The number of events so far. */
    public int sequence() {
        return sequence;
    }

    /** The merchant's name for the order. */
    public OrderName name() {
        return spec != null
                ? spec.order()
                : payments.values().iterator().next().spec().order();
    }

    /** An order stays paid after a refund. */
    public Status status() {
        if (appliedCharge().isPresent()) {
            return Status.PAID;
        }
        return activeHold().isPresent() ? Status.AUTHORIZED : requireNonNullElse(closure, Status.OPEN);
    }

    /** What the merchant last asked. */
    public Terms terms() {
        return spec != null ? spec.terms() : latestPayment().terms();
    }

    /** Where the order has no {@linkplain #spec opening}, this says what the merchant last asked. */
    public PaymentSpec latestPayment() {
        return payments().get(payments.size() - 1).spec();
    }

    /** Empty for an order that its payments alone make up. That has no page and no expiry. */
    public Optional<OrderSpec> spec() {
        return Optional.ofNullable(spec);
    }

    public List<OrderSpec> openings() {
        return List.copyOf(openings);
    }

    /** Empty for a payment that the merchant made. */
    public Optional<OrderSpec> chosenUnder(PaymentId payment) {
        return Optional.ofNullable(chosen.get(payment));
    }

    /** Whether a payer may start a payment on its page. */
    public boolean acceptsPayers(Instant now) {
        return spec != null && status() == Status.OPEN && !isOverdue(now);
    }

    /** Whether its time has come, and it has not been closed yet. */
    public boolean isOverdue(Instant now) {
        return spec != null && status() == Status.OPEN && !now.isBefore(spec.expiresAt());
    }

    /** Until when the payment can pay the order. A gateway's shortest checkout may last longer than that. */
    public Instant expiryOf(Payment payment) {
        Instant own = payment.spec().expiresAt();
        return spec == null ? own : Collections.min(List.of(own, spec.expiresAt()));
    }

    /** Oldest first, as are all the lists here. */
    public List<Payment> payments() {
        return List.copyOf(payments.values());
    }

    public boolean hasPayment(PaymentId payment) {
        return payments.containsKey(payment);
    }

    public Payment payment(PaymentId payment) {
        return requireNonNull(payments.get(payment), payment.value());
    }

    public List<Charge> charges() {
        return List.copyOf(charges.values());
    }

    public List<Charge> chargesOf(PaymentId payment) {
        return charges.values().stream()
                .filter(charge -> charge.key().payment().equals(payment))
                .toList();
    }

    public Optional<Charge> charge(ChargeKey key) {
        return Optional.ofNullable(charges.get(key));
    }

    /** Whether the gateway has shown a charge, an attempt, a hold or an approval with this id for the payment. */
    public boolean hasTransaction(PaymentId payment, String id) {
        return charges.containsKey(new ChargeKey(payment, id))
                || payment(payment).attempts().containsKey(id)
                || holds.find(payment, id).isPresent()
                || confirmationsOf(payment).stream()
                        .anyMatch(each -> each.approval().equals(id));
    }

    public Optional<Charge> appliedCharge() {
        return charges.values().stream()
                .filter(charge -> charge.state() == Charge.State.APPLIED)
                .findFirst();
    }

    public Optional<Charge> appliedChargeOf(PaymentId payment) {
        return appliedCharge().filter(charge -> charge.key().payment().equals(payment));
    }

    /** Superseded ones too. */
    public List<Refund> refunds() {
        return List.copyOf(refunds.values());
    }

    public Optional<Refund> refund(OperationId refund) {
        return Optional.ofNullable(refunds.get(refund));
    }

    public MoneyOperation operation(OperationId operation) {
        return Optional.ofNullable(operations.get(operation))
                .or(() -> refund(operation))
                .or(() -> holds.operation(operation))
                .orElseThrow();
    }

    private <T extends MoneyOperation> Stream<T> operations(Class<T> kind) {
        return operations.values().stream().filter(kind::isInstance).map(kind::cast);
    }

    public List<Reversal> reversals() {
        return operations(Reversal.class).toList();
    }

    public List<Reversal> reversalsOf(OperationId original) {
        return operations(Reversal.class)
                .filter(each -> each.original().equals(original))
                .toList();
    }

    public OrderHolds holds() {
        return holds;
    }

    /** The hold that waits to be captured. */
    public Optional<Hold> activeHold() {
        return holds.all().isEmpty()
                ? Optional.empty()
                : holds.all().stream().filter(this::isActive).findFirst();
    }

    public Optional<Hold> activeHoldOf(PaymentId payment) {
        return activeHold().filter(hold -> hold.payment().equals(payment));
    }

    public boolean isActive(Hold hold) {
        return hold.role() == Hold.Role.APPLIED
                && hold.status() != Fact.HoldStatus.RELEASED
                && !payment(hold.payment()).cancelled()
                && chargesOf(hold.payment()).isEmpty();
    }

    /** Whether the gateway calls the order's hold captured, and has not shown the charge. */
    public boolean lacksChargeOf(Hold hold) {
        return hold.status() == Fact.HoldStatus.CAPTURED && isActive(hold);
    }

    public List<Confirmation> confirmations() {
        return operations(Confirmation.class).toList();
    }

    public List<Confirmation> confirmationsOf(PaymentId payment) {
        return operations(Confirmation.class)
                .filter(each -> each.payment().equals(payment))
                .toList();
    }

    public List<CardCharge> cardCharges() {
        return operations(CardCharge.class).toList();
    }

    public Optional<CardCharge> cardChargeOf(PaymentId payment) {
        return operations(CardCharge.class)
                .filter(each -> each.payment().equals(payment))
                .findFirst();
    }

    /** There is at most one. */
    public Optional<CardCharge> unsettledCardCharge() {
        return operations(CardCharge.class).filter(CardCharge::unsettled).findFirst();
    }

    /** The id under which the card that paid it was saved. */
    public Optional<String> savedCardOf(PaymentId payment) {
        return Optional.ofNullable(savedCards.get(payment));
    }

    Stream<Debit> debits() {
        return Stream.concat(operations(Confirmation.class), operations(CardCharge.class));
    }

    /** Whether Wasl is about to take, or may have taken, its money: on the payer's approval, or from a saved card. */
    public boolean isConfirming(PaymentId payment) {
        return debits().anyMatch(each -> each.payment().equals(payment) && each.unsettled());
    }

    public List<Refund> refundsOf(ChargeKey charge) {
        return refunds.values().stream()
                .filter(refund -> refund.charge().equals(charge) && refund.status() != OperationState.Status.SUPERSEDED)
                .toList();
    }

    public List<Dispute> disputes() {
        return List.copyOf(disputes.values());
    }

    public Optional<Dispute> dispute(ChargeKey charge, String dispute) {
        return Optional.ofNullable(disputes.get(List.of(charge, dispute)));
    }

    public Map<ChargeKey, Money> reportedTotals() {
        return Collections.unmodifiableMap(reportedTotals);
    }

    /** The charges of which the gateway returned a part without saying how much. */
    public Set<ChargeKey> partlyRefunded() {
        return Collections.unmodifiableSet(partlyRefunded);
    }

    public List<Case> cases() {
        return List.copyOf(cases.values());
    }

    public List<Case> cases(Case.Kind kind, PaymentId payment) {
        return cases.values().stream()
                .filter(each -> each.kind() == kind && payment.equals(each.payment()))
                .toList();
    }

    public Case supportCase(CaseId caseId) {
        return requireNonNull(cases.get(caseId), caseId.value());
    }

    /** Only refunds and disputes in the charge's own currency count against it. */
    public ChargeBalance balanceOf(Charge charge) {
        Currency currency = charge.amount().currency();
        return new ChargeBalance(
                charge,
                refundsOf(charge.key()).stream()
                        .filter(refund -> refund.amount().currency().equals(currency))
                        .toList(),
                disputes.values().stream()
                        .filter(dispute -> dispute.charge().equals(charge.key())
                                && dispute.amount().currency().equals(currency))
                        .toList());
    }

    /** Whether the payment has refunds or disputes that fit none of its charges, and so are not booked. */
    public boolean hasOrphans(PaymentId payment) {
        return Stream.concat(
                        refunds.values().stream().map(refund -> Map.entry(refund.charge(), refund.amount())),
                        disputes.values().stream().map(dispute -> Map.entry(dispute.charge(), dispute.amount())))
                .filter(taken -> taken.getKey().payment().equals(payment))
                .anyMatch(taken -> charge(taken.getKey())
                        .filter(charge -> charge.amount()
                                .currency()
                                .equals(taken.getValue().currency()))
                        .isEmpty());
    }

    public Payment.Status status(Payment payment) {
        Optional<Charge> applied = appliedChargeOf(payment.id());
        if (applied.isPresent()) {
            return balanceOf(applied.get()).whollyRefunded() ? Payment.Status.REFUNDED : Payment.Status.PAID;
        }
        if (payment.cancelled()) {
            return Payment.Status.CANCELLED;
        }
        if (activeHoldOf(payment.id()).isPresent()) {
            return Payment.Status.AUTHORIZED;
        }
        if (holdsMoneyOf(payment.id())) {
            return Payment.Status.MISMATCH;
        }
        return failure(payment).isPresent() ? Payment.Status.FAILED : Payment.Status.PENDING;
    }

    /** Whether any of the payment's charges has not been wholly refunded. */
    public boolean holdsMoneyOf(PaymentId payment) {
        return chargesOf(payment).stream().anyMatch(charge -> !balanceOf(charge).whollyRefunded());
    }

    /** Why the payment has failed. It has a meaning only while that is its status. */
    public Optional<Payment.Failure> failure(Payment payment) {
        if (!chargesOf(payment.id()).isEmpty()) {
            return Optional.of(Payment.Failure.RETURNED);
        }
        if (payment.closure() == Payment.Failure.DECLINED
                && payment.checkouts().size() == 1
                && cardChargeOf(payment.id()).filter(CardCharge::needsPayer).isPresent()) {
            return Optional.of(Payment.Failure.AUTHENTICATION_REQUIRED);
        }
        boolean allDeclined = !payment.attempts().isEmpty() && !payment.hasPendingAttempt();
        return Optional.ofNullable(payment.closure())
                .or(() -> allDeclined ? Optional.of(Payment.Failure.DECLINED) : Optional.empty());
    }

    /** Whether the payment is from before a time. One that was lost and tracked anew is, by its charge. */
    public boolean predates(PaymentId payment, Instant time) {
        return !payment(payment).spec().createdAt().isAfter(time)
                || chargesOf(payment).stream().anyMatch(charge -> !charge.at().isAfter(time));
    }

    /** Whether a gateway may still take money for it, wanted or not. A checkout whose answer was lost can be paid too. */
    public boolean mayYetBePaid(Payment payment) {
        boolean charged = chargesOf(payment.id()).stream().anyMatch(charge -> charge.state() != Charge.State.RETURNED);
        return payment.checkouts().size() > 1 || !(charged || payment.closure() == Payment.Failure.GATEWAY_REFUSED);
    }

    /** No checkout opens once {@link #mayYetBePaid} is false, since by then no sweep would ask about it. */
    public boolean needsCheckout(Payment payment) {
        return !payment.hasCheckout()
                && cardChargeOf(payment.id()).stream().allMatch(CardCharge::needsPayer)
                && isPayable(payment)
                && mayYetBePaid(payment);
    }

    /** Whether it is unpaid, and its checkout has not closed. */
    public boolean isPayable(Payment payment) {
        return payment.closure() == null && isUnpaid(payment);
    }

    /** Whether money for the payment, in the right amount, is still hoped for. */
    public boolean isUnpaid(Payment payment) {
        Payment.Status status = status(payment);
        return status == Payment.Status.PENDING || status == Payment.Status.FAILED;
    }
}
