package dev.wasl.spi.simulator;

import dev.wasl.spi.Money;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checkout in a {@link Till}, as it stood at one moment.
 *
 * @param details whatever the simulator wants to remember of the request
 */
public record Sale(
        long number,
        String reference,
        Money amount,
        Instant expiresAt,
        @Nullable URI returnUrl,
        Map<String, String> details,
        Status status,
        List<Transaction> transactions) {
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
        return new Sale(number, reference, amount, expiresAt, returnUrl, details, next, List.copyOf(history));
    }

    private Money total(Transaction.Kind kind) {
        return amount.withMinor(
                moved(kind).mapToLong(each -> each.amount().minor()).sum());
    }

    private Stream<Transaction> moved(Transaction.Kind kind) {
        return transactions.stream().filter(each -> each.kind() == kind && each.movedMoney());
    }
}
