package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The transactions of one checkout, read together: a later one can end or undo an earlier one. */
record Cart(PayTabsSettings settings, Inquiries.Question question, List<PayTabsTransaction> transactions) {
    /** With those of these transactions that have its cart id, or follow one that it has. */
    Cart with(List<Json> found) {
        Stream<PayTabsTransaction> more = found.stream()
                .map(json -> PayTabsTransaction.of(json, settings))
                .filter(each -> each.cartId().equals(question.checkout().reference())
                        || (!each.startsPayment()
                                && each.parent().flatMap(this::find).isPresent()));
        return new Cart(
                settings, question, Stream.concat(transactions.stream(), more).toList());
    }

    Optional<PayTabsTransaction> find(String id) {
        return transactions.stream().filter(each -> each.id().equals(id)).findFirst();
    }

    Inquiries.Answer answer() {
        if (transactions.isEmpty()) {
            return Inquiries.Answer.nothing();
        }
        List<String> references = Stream.concat(
                        Stream.of(question.checkout().reference()),
                        transactions.stream().map(PayTabsTransaction::id))
                .toList();
        List<Fact> facts = transactions.stream()
                .flatMap(each -> factsOf(each).stream())
                .distinct()
                .toList();
        return Inquiries.Answer.of(
                List.of(Finding.of(references, withFinalDecline(facts))),
                transactions.stream().map(each -> Api.redact(each.json())).toList());
    }

    private List<Fact> factsOf(PayTabsTransaction transaction) {
        String id = transaction.id();
        Optional<Fact.Charged> booked = question.booked().stream()
                .filter(charge -> charge.id().equals(id))
                .findFirst();
        if (booked.isPresent() && transaction.hasStatus("V")) {
            return List.of(booked.get(), new Fact.RefundedTotal(id, booked.get().amount()));
        }
        boolean followsCharge = transaction
                .parent()
                .flatMap(this::find)
                .filter(PayTabsTransaction::isCharge)
                .isPresent();
        if (followsCharge && transaction.isCharge()) {
            throw new Malformed(id + " follows a charge and is labelled as another");
        }
        if (followsCharge && transaction.type() == PayTabsTransaction.Type.VOID && transaction.hasStatus("A")) {
            return List.of(transaction.refund(Fact.RefundStatus.SUCCEEDED));
        }
        List<Fact> facts = transaction.facts();
        if (transaction.hasStatus("A") && facts.stream().anyMatch(Fact.Authorized.class::isInstance)) {
            return ofHold(transaction);
        }
        return facts.contains(new Fact.Pending(id)) ? whilePending(id) : facts;
    }

    /** A hold keeps its status for good, and ends once its captures and voids add up to it. */
    private List<Fact> ofHold(PayTabsTransaction hold) {
        List<PayTabsTransaction> endings = followUpsOf(hold.id()).stream()
                .filter(each -> each.isCharge() || each.type() == PayTabsTransaction.Type.VOID)
                .toList();
        if (endings.stream().mapToLong(each -> each.cartAmount().minor()).sum()
                < hold.cartAmount().minor()) {
            return hold.facts();
        }
        return endings.stream().anyMatch(PayTabsTransaction::isCharge)
                ? List.of(hold.hold(Fact.HoldStatus.CAPTURED))
                : List.of(hold.hold(Fact.HoldStatus.RELEASED), new Fact.Declined(hold.id()));
    }

    private List<PayTabsTransaction> followUpsOf(String id) {
        return transactions.stream()
                .filter(each -> each.parent().equals(Optional.of(id)) && each.hasStatus("A"))
                .toList();
    }

    /** A cash reference, too, ends only by what follows it. */
    private List<Fact> whilePending(String id) {
        List<PayTabsTransaction> followUps = followUpsOf(id);
        if (followUps.stream().anyMatch(PayTabsTransaction::isCharge)) {
            return List.of();
        }
        boolean released = followUps.stream().anyMatch(each -> each.type() == PayTabsTransaction.Type.VOID);
        return List.of(released ? new Fact.Declined(id) : new Fact.Pending(id));
    }

    /** A page is over once its own transaction has failed, unless another on it may still take money. */
    private List<Fact> withFinalDecline(List<Fact> facts) {
        String page = question.checkout().gatewayId();
        if (page == null || !facts.stream().allMatch(Cart::tookNothing)) {
            return facts;
        }
        return facts.stream()
                .map(fact -> fact.equals(new Fact.Declined(page)) ? new Fact.FinalDecline(page) : fact)
                .toList();
    }

    private static boolean tookNothing(Fact fact) {
        return fact instanceof Fact.Declined
                || (fact instanceof Fact.Authorized hold && hold.status() == Fact.HoldStatus.RELEASED);
    }
}
