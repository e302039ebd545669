package dev.wasl.server.certify;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One checkout of the run, and all that has been learned of it. Request threads read it too. */
final class TestPayment {
    private final Checkouts.Request request;
    private final Set<String> references = ConcurrentHashMap.newKeySet();
    private final List<Fact> facts = new CopyOnWriteArrayList<>();
    private volatile Checkouts.@Nullable Checkout checkout;
    private volatile @Nullable String hint;

    TestPayment(Checkouts.Request request) {
        this.request = request;
        references.add(request.reference());
    }

    Checkouts.Request request() {
        return request;
    }

    Money amount() {
        return request.purchase().amount();
    }

    void opened(Checkouts.Checkout opened) {
        checkout = opened;
        references.addAll(opened.references());
    }

    Optional<Checkouts.Action> action() {
        return Optional.ofNullable(checkout).map(Checkouts.Checkout::action);
    }

    CheckoutKey key() {
        return new CheckoutKey(
                request.reference(),
                false,
                Optional.ofNullable(checkout).map(Checkouts.Checkout::gatewayId).orElse(null));
    }

    /** What a host would ask now. */
    Inquiries.Question question() {
        return new Inquiries.Question(
                key(), hint, first(Fact.Charged.class).stream().toList(), amount());
    }

    boolean hasAnyOf(List<String> names) {
        return names.stream().anyMatch(references::contains);
    }

    boolean isSubjectOf(Finding finding) {
        return hasAnyOf(finding.references()) || (finding.lead() != null && references.contains(finding.lead()));
    }

    /** Keeps the facts that are about this payment, and returns them. */
    List<Fact> learn(List<Finding> findings) {
        List<Fact> learned = new ArrayList<>();
        for (Finding finding : findings) {
            if (isSubjectOf(finding)) {
                references.addAll(finding.references());
                learned.addAll(finding.facts());
            }
        }
        learned.forEach(this::learn);
        return learned;
    }

    void learn(Fact fact) {
        if (fact instanceof Fact.Hint given) {
            hint = given.transactionId() == null ? hint : given.transactionId();
        } else if (!facts.contains(fact)) {
            facts.add(fact);
        }
        if (fact instanceof Fact.Charged charge) {
            references.add(charge.id());
        }
    }

    <F extends Fact> Stream<F> all(Class<F> kind) {
        return facts.stream().filter(kind::isInstance).map(kind::cast);
    }

    <F extends Fact> Optional<F> first(Class<F> kind) {
        return all(kind).findFirst();
    }

    boolean has(Class<? extends Fact> kind) {
        return first(kind).isPresent();
    }

    /** Whether the payer has paid or approved it, or can do neither any more. */
    boolean isDecided() {
        return has(Fact.Charged.class) || has(Fact.Approved.class) || has(Fact.FinalDecline.class);
    }

    boolean isDeclined() {
        return has(Fact.Declined.class) || has(Fact.FinalDecline.class);
    }

    /** In minor units, by the gateway's own figures. */
    long refunded() {
        long listed = all(Fact.Refunded.class)
                .filter(refund -> refund.status() == Fact.RefundStatus.SUCCEEDED)
                .collect(Collectors.toMap(
                        Fact.Refunded::id, refund -> refund.amount().minor(), Math::max))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        return all(Fact.RefundedTotal.class)
                .mapToLong(total -> total.total().minor())
                .reduce(listed, Math::max);
    }
}
