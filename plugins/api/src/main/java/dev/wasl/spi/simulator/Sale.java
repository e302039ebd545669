package dev.wasl.spi.simulator;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checkout in a {@link Till}, as it stood at one moment.
 *
 * @param details whatever the simulator wants to remember of the request
 * @param rules how the till treats the payer's attempts
 */
public record Sale(
        long number,
        String reference,
        Money amount,
        Instant expiresAt,
        @Nullable URI returnUrl,
        Map<String, String> details,
        Status status,
        List<Transaction> transactions,
        Set<Rule> rules) {
    public Sale(
            long number,
            String reference,
            Money amount,
            Instant expiresAt,
            @Nullable URI returnUrl,
            Map<String, String> details,
            Status status,
            List<Transaction> transactions) {
        this(number, reference, amount, expiresAt, returnUrl, details, status, transactions, Set.of());
    }

    public enum Rule {
        /** A successful attempt is only an approval, until {@link Till#confirm}. */
        NEEDS_CONFIRMATION,
        /** It charges a saved card, and has no page. It changes nothing in how the till treats an attempt. */
        SAVED_CARD,
        /** A failed attempt cancels the sale. */
        SINGLE_ATTEMPT,
        /** A successful attempt, or its confirmation, only holds the money until {@link Till#capture}. */
        HOLD,
        /** After a partial capture the rest stays held, as a further transaction, until {@link Till#release}. */
        KEEPS_REST
    }

    public enum Status {
        OPEN,
        PAID,
        EXPIRED,
        CANCELLED
    }

    /** The payment that succeeded. A sale is paid at most once. */
    public Optional<Transaction> charge() {
        return moved(Transaction.Kind.PAYMENT).findFirst();
    }

    /** The payment that waits for the merchant's confirmation. */
    public Optional<Transaction> approval() {
        return pending(Transaction.Kind.PAYMENT)
                .filter(each -> each.stage() == Transaction.Stage.APPROVED)
                .findFirst();
    }

    /** The payment whose money is held now. */
    public Optional<Transaction> hold() {
        return pending(Transaction.Kind.PAYMENT)
                .filter(each -> each.stage() == Transaction.Stage.AUTHORIZED)
                .findFirst();
    }

    /** The payment that began as a hold, whatever has become of it. */
    public Optional<Transaction> authorization() {
        return transactions.stream()
                .filter(each -> each.stage() == Transaction.Stage.AUTHORIZED)
                .findFirst();
    }

    /** The failed payment that ends the sale: its single attempt, one that was confirmed, or its released hold. */
    public Optional<Transaction> finalDecline() {
        return transactions.stream()
                .filter(each -> each.kind() == Transaction.Kind.PAYMENT && each.status() == Transaction.Status.FAILED)
                .filter(each -> switch (each.stage()) {
                    case DIRECT -> rules.contains(Rule.SINGLE_ATTEMPT);
                    case AUTHORIZED ->
                        rules.contains(Rule.SINGLE_ATTEMPT) || (rules.contains(Rule.HOLD) && charge().isEmpty());
                    case APPROVED -> false;
                    case CONFIRMED -> true;
                })
                .findFirst();
    }

    /** Why its saved card was declined, if that is how it ended. */
    public Optional<Fact.Advice> cardDecline() {
        return rules.contains(Rule.SAVED_CARD) && finalDecline().isPresent()
                ? SimulatedCards.declineOf(amount)
                : Optional.empty();
    }

    /** What can still be refunded, in minor units: what is held, less the pending refunds. */
    public long refundable() {
        return held()
                - pending(Transaction.Kind.REFUND)
                        .mapToLong(each -> each.amount().minor())
                        .sum();
    }

    public Money refunded() {
        return total(Transaction.Kind.REFUND);
    }

    public Money disputed() {
        return total(Transaction.Kind.DISPUTE);
    }

    /** What the gateway holds for the merchant, in minor units. */
    public long held() {
        return total(Transaction.Kind.PAYMENT).minor()
                - refunded().minor()
                - disputed().minor();
    }

    Sale with(Status next, List<Transaction> history) {
        return new Sale(number, reference, amount, expiresAt, returnUrl, details, next, List.copyOf(history), rules);
    }

    Stream<Transaction> pending(Transaction.Kind kind) {
        return transactions.stream().filter(each -> each.kind() == kind && each.status() == Transaction.Status.PENDING);
    }

    private Money total(Transaction.Kind kind) {
        return amount.withMinor(
                moved(kind).mapToLong(each -> each.amount().minor()).sum());
    }

    private Stream<Transaction> moved(Transaction.Kind kind) {
        return transactions.stream().filter(each -> each.kind() == kind && each.movedMoney());
    }
}
