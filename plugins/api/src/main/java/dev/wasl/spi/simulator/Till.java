package dev.wasl.spi.simulator;

import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.Transaction.Kind;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One simulated account's books, in memory. Sales and transactions are numbered from one series. A change that the
 * sale's state does not allow returns empty and does nothing. Thread-safe; synchronize on it to join two steps.
 */
public final class Till {
    private final Clock clock;
    private final String pages;
    private final Listener listener;
    private final Map<Long, Sale> sales = new LinkedHashMap<>();
    private final Map<String, Long> saleByReference = new HashMap<>();
    private final Map<Long, Long> saleByTransaction = new HashMap<>();
    private long next;

    /** Told of every change but the opening of a sale, while the till is locked. */
    public interface Listener {
        void changed(Sale sale, @Nullable Transaction cause);
    }

    /** A sale's checkout page is {@code pages} followed by its number. */
    public Till(Clock clock, long firstNumber, String pages, Listener listener) {
        this.clock = clock;
        this.next = firstNumber;
        this.pages = pages;
        this.listener = listener;
    }

    public Instant now() {
        return clock.instant();
    }

    public URI page(Sale sale) {
        return URI.create(pages + sale.number());
    }

    /** Empty if the reference was used before. */
    public synchronized Optional<Sale> open(
            String reference, Money amount, Instant expiresAt, @Nullable URI returnUrl, Map<String, String> details) {
        if (saleByReference.containsKey(reference)) {
            return Optional.empty();
        }
        Sale sale = new Sale(
                next++, reference, amount, expiresAt, returnUrl, Map.copyOf(details), Sale.Status.OPEN, List.of());
        saleByReference.put(reference, sale.number());
        sales.put(sale.number(), sale);
        return Optional.of(sale);
    }

    /** The sale with this number, or the one that has a transaction with it. */
    public synchronized Optional<Sale> find(long number) {
        return Optional.ofNullable(sales.get(saleByTransaction.getOrDefault(number, number)));
    }

    public synchronized Optional<Sale> find(String reference) {
        return Optional.ofNullable(saleByReference.get(reference)).flatMap(this::find);
    }

    /** Oldest first. */
    public synchronized List<Sale> sales() {
        return List.copyOf(sales.values());
    }

    /** The payer tries to pay an open sale. */
    public synchronized Optional<Transaction> attempt(long number, Transaction.Status result) {
        return find(number)
                .filter(sale -> sale.status() == Sale.Status.OPEN)
                .map(sale -> add(sale, Kind.PAYMENT, result, sale.amount().minor(), null));
    }

    /** Expires or cancels an open sale. */
    public synchronized Optional<Sale> close(long number, Sale.Status status) {
        return find(number)
                .filter(sale -> sale.status() == Sale.Status.OPEN)
                .map(sale -> store(sale.with(status, sale.transactions()), null));
    }

    /** Empty if it is more than the gateway still holds. */
    public synchronized Optional<Transaction> refund(long number, long minor, @Nullable String requestId) {
        return holding(number, minor)
                .map(sale -> add(sale, Kind.REFUND, Transaction.Status.SUCCEEDED, minor, requestId));
    }

    /** Opens a dispute, which takes the money at once. */
    public synchronized Optional<Transaction> dispute(long number, long minor) {
        return holding(number, minor).map(sale -> add(sale, Kind.DISPUTE, Transaction.Status.PENDING, minor, null));
    }

    /** Ends a dispute, or fails a refund after the fact. */
    public synchronized void settle(Transaction transaction, Transaction.Status status) {
        Sale sale = find(transaction.number()).orElseThrow();
        Transaction settled = new Transaction(
                transaction.number(),
                transaction.kind(),
                status,
                transaction.amount(),
                transaction.at(),
                transaction.requestId());
        List<Transaction> history = new ArrayList<>(sale.transactions());
        history.replaceAll(each -> each.number() == settled.number() ? settled : each);
        store(sale.with(sale.status(), history), settled);
    }

    private Optional<Sale> holding(long number, long minor) {
        return find(number).filter(sale -> minor > 0 && minor <= sale.held());
    }

    private Transaction add(Sale sale, Kind kind, Transaction.Status status, long minor, @Nullable String requestId) {
        Transaction added = new Transaction(next++, kind, status, sale.amount().withMinor(minor), now(), requestId);
        saleByTransaction.put(added.number(), sale.number());
        List<Transaction> history = new ArrayList<>(sale.transactions());
        history.add(added);
        store(sale.with(added.movedMoney() ? Sale.Status.PAID : sale.status(), history), added);
        return added;
    }

    private Sale store(Sale sale, @Nullable Transaction cause) {
        sales.put(sale.number(), sale);
        listener.changed(sale, cause);
        return sale;
    }
}
