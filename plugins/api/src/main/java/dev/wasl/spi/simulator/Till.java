package dev.wasl.spi.simulator;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.simulator.Transaction.Kind;
import dev.wasl.spi.simulator.Transaction.Stage;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    private final Map<Long, Confirmations.Status> nextConfirmations = new HashMap<>();
    private final Map<Long, Transaction.Status> nextRefunds = new HashMap<>();
    private final SimulatedCards cards = new SimulatedCards(this);
    private long next;
    private int capacity = Integer.MAX_VALUE;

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

    /** For the host: from now on, opening a sale past this many makes the till forget its oldest. */
    public synchronized void keepAtMost(int newest) {
        capacity = newest;
    }

    public Instant now() {
        return clock.instant();
    }

    public SimulatedCards cards() {
        return cards;
    }

    public URI page(Sale sale) {
        return URI.create(pages + sale.number());
    }

    /** Empty if the reference was used before. */
    public synchronized Optional<Sale> open(
            String reference, Money amount, Instant expiresAt, @Nullable URI returnUrl, Map<String, String> details) {
        return open(reference, amount, expiresAt, returnUrl, details, Set.of());
    }

    /** The same, for a gateway whose checkouts need a confirmation or allow one attempt. */
    public synchronized Optional<Sale> open(
            String reference,
            Money amount,
            Instant expiresAt,
            @Nullable URI returnUrl,
            Map<String, String> details,
            Set<Sale.Rule> rules) {
        if (saleByReference.containsKey(reference)) {
            return Optional.empty();
        }
        Sale sale = new Sale(
                next++,
                reference,
                amount,
                expiresAt,
                returnUrl,
                Map.copyOf(details),
                Sale.Status.OPEN,
                List.of(),
                Set.copyOf(rules));
        saleByReference.put(reference, sale.number());
        sales.put(sale.number(), sale);
        if (sales.size() > capacity) {
            forget(sales.values().iterator().next());
        }
        return Optional.of(sale);
    }

    private void forget(Sale sale) {
        sales.remove(sale.number());
        saleByReference.remove(sale.reference());
        nextConfirmations.remove(sale.number());
        nextRefunds.remove(sale.number());
        sale.transactions().forEach(transaction -> saleByTransaction.remove(transaction.number()));
    }

    /** The sale with this number, or the one that has a transaction with it. */
    public synchronized Optional<Sale> find(long number) {
        return Optional.ofNullable(sales.get(saleByTransaction.getOrDefault(number, number)));
    }

    public synchronized Optional<Sale> find(String reference) {
        return Optional.ofNullable(saleByReference.get(reference)).flatMap(this::find);
    }

    /** The sale that has this id, or has a transaction with it. Empty if the text is not such an id. */
    public Optional<Sale> find(IdFormat format, String id) {
        return format.parse(id).flatMap(this::find);
    }

    /** Oldest first. */
    public synchronized List<Sale> sales() {
        return List.copyOf(sales.values());
    }

    /**
     * The payer tries to pay an open sale. Its {@linkplain Sale.Rule rules} may turn success into an approval or a hold,
     * and make failure final. A sale with any rule takes no attempt while another is pending.
     */
    public synchronized Optional<Transaction> attempt(long number, Transaction.Status result) {
        return payable(number).map(sale -> {
            boolean succeeded = result == Transaction.Status.SUCCEEDED;
            if (succeeded && sale.rules().contains(Sale.Rule.NEEDS_CONFIRMATION)) {
                return addPayment(sale, Transaction.Status.PENDING, Stage.APPROVED);
            }
            return succeeded && sale.rules().contains(Sale.Rule.HOLD)
                    ? addPayment(sale, Transaction.Status.PENDING, Stage.AUTHORIZED)
                    : addPayment(sale, result, Stage.DIRECT);
        });
    }

    /**
     * Takes money as no well-behaved gateway would: any amount, without a confirmation, and even for a sale that has
     * expired or was cancelled. The sale's amount becomes the one that was taken. Empty if it is already paid. A sale that asks for a hold gets one.
     */
    public synchronized Optional<Transaction> forceCharge(long number, long minor) {
        return find(number)
                .filter(sale -> sale.charge().isEmpty()
                        && !(sale.rules().contains(Sale.Rule.HOLD)
                                && sale.hold().isPresent()))
                .map(sale -> new Sale(
                        sale.number(),
                        sale.reference(),
                        sale.amount().withMinor(minor),
                        sale.expiresAt(),
                        sale.returnUrl(),
                        sale.details(),
                        Sale.Status.OPEN,
                        sale.transactions(),
                        sale.rules()))
                .map(sale -> sale.rules().contains(Sale.Rule.HOLD)
                        ? addPayment(sale, Transaction.Status.PENDING, Stage.AUTHORIZED)
                        : addPayment(
                                sale,
                                Transaction.Status.SUCCEEDED,
                                sale.rules().contains(Sale.Rule.NEEDS_CONFIRMATION) ? Stage.CONFIRMED : Stage.DIRECT));
    }

    /** The payer's money is held and not taken. {@link #settle} captures or releases it. */
    public synchronized Optional<Transaction> authorize(long number) {
        return payable(number).map(sale -> addPayment(sale, Transaction.Status.PENDING, Stage.AUTHORIZED));
    }

    /** Takes all or part of the sale's hold, which becomes its charge. Empty if that is more than is held, or it has one. */
    public synchronized Optional<Transaction> capture(long number, long minor, @Nullable String requestId) {
        return find(number)
                .filter(sale -> sale.charge().isEmpty())
                .flatMap(sale -> sale.hold()
                        .filter(hold -> minor > 0 && minor <= hold.amount().minor())
                        .map(hold -> {
                            Sale before = sale;
                            if (minor < hold.amount().minor() && sale.rules().contains(Sale.Rule.KEEPS_REST)) {
                                Transaction rest = new Transaction(
                                        next++,
                                        Kind.PAYMENT,
                                        hold.status(),
                                        hold.amount().withMinor(hold.amount().minor() - minor),
                                        hold.at(),
                                        null,
                                        hold.stage());
                                saleByTransaction.put(rest.number(), sale.number());
                                before = sale.with(sale.status(), history(sale, rest));
                            }
                            return put(
                                    before,
                                    new Transaction(
                                            hold.number(),
                                            Kind.PAYMENT,
                                            Transaction.Status.SUCCEEDED,
                                            hold.amount().withMinor(minor),
                                            now(),
                                            requestId,
                                            hold.stage()));
                        }));
    }

    /** Voids what the sale still holds, or lets it lapse. */
    public synchronized Optional<Transaction> release(long number) {
        return find(number)
                .flatMap(sale ->
                        sale.hold().map(hold -> put(sale, hold.with(Transaction.Status.FAILED, hold.stage(), null))));
    }

    /** The merchant confirms the sale's approval, which is charged unless {@link #nextConfirmation} said otherwise. */
    public synchronized Optional<Transaction> confirm(long number, @Nullable String requestId) {
        return find(number)
                .flatMap(sale -> sale.approval().map(approval -> {
                    Confirmations.Status result =
                            requireNonNullElse(nextConfirmations.remove(sale.number()), Confirmations.Status.CHARGED);
                    boolean accepted =
                            result == Confirmations.Status.CHARGED || result == Confirmations.Status.AUTHORIZED;
                    if (accepted && sale.rules().contains(Sale.Rule.HOLD)) {
                        return put(sale, approval.with(Transaction.Status.PENDING, Stage.AUTHORIZED, requestId));
                    }
                    Transaction.Status status = switch (result) {
                        case CHARGED, AUTHORIZED -> Transaction.Status.SUCCEEDED;
                        case PENDING -> Transaction.Status.PENDING;
                        case DECLINED, APPROVAL_LOST -> Transaction.Status.FAILED;
                    };
                    Stage stage = result == Confirmations.Status.APPROVAL_LOST ? Stage.APPROVED : Stage.CONFIRMED;
                    return put(sale, approval.with(status, stage, requestId));
                }));
    }

    /** For tests: how the next confirmation of the sale with this number ends. */
    public synchronized void nextConfirmation(long number, Confirmations.Status result) {
        nextConfirmations.put(find(number).orElseThrow().number(), result);
    }

    /** Expires or cancels an open sale. An approval that was not confirmed is lost. A hold that was asked for keeps it open. */
    public synchronized Optional<Sale> close(long number, Sale.Status status) {
        return find(number)
                .filter(sale -> sale.status() == Sale.Status.OPEN)
                .filter(sale ->
                        !sale.rules().contains(Sale.Rule.HOLD) || sale.hold().isEmpty())
                .map(sale -> {
                    List<Transaction> history = sale.approval()
                            .map(approval ->
                                    history(sale, approval.with(Transaction.Status.FAILED, Stage.APPROVED, null)))
                            .orElse(sale.transactions());
                    return store(sale.with(status, history), null);
                });
    }

    /** Empty if it is more than can still be refunded. It succeeds unless {@link #nextRefund} said otherwise. */
    public synchronized Optional<Transaction> refund(long number, long minor, @Nullable String requestId) {
        return find(number)
                .filter(sale -> minor > 0 && minor <= sale.refundable())
                .map(sale -> {
                    Transaction.Status status =
                            requireNonNullElse(nextRefunds.remove(sale.number()), Transaction.Status.SUCCEEDED);
                    return put(
                            sale,
                            new Transaction(
                                    next++, Kind.REFUND, status, sale.amount().withMinor(minor), now(), requestId));
                });
    }

    /** For tests: the status that the next refund of the sale with this number starts in. */
    public synchronized void nextRefund(long number, Transaction.Status status) {
        nextRefunds.put(find(number).orElseThrow().number(), status);
    }

    /** Opens a dispute, which takes the money at once. */
    public synchronized Optional<Transaction> dispute(long number, long minor) {
        return find(number)
                .filter(sale -> minor > 0 && minor <= sale.held())
                .map(sale -> put(
                        sale,
                        new Transaction(
                                next++,
                                Kind.DISPUTE,
                                Transaction.Status.PENDING,
                                sale.amount().withMinor(minor),
                                now(),
                                null)));
    }

    /** Ends a pending payment, refund or dispute, or fails a refund after the fact. */
    public synchronized void settle(Transaction transaction, Transaction.Status status) {
        put(
                find(transaction.number()).orElseThrow(),
                transaction.with(status, transaction.stage(), transaction.requestId()));
    }

    private Optional<Sale> payable(long number) {
        return find(number)
                .filter(sale -> sale.status() == Sale.Status.OPEN)
                .filter(sale -> sale.rules().isEmpty()
                        || sale.pending(Kind.PAYMENT).findAny().isEmpty());
    }

    private Transaction addPayment(Sale sale, Transaction.Status status, Stage stage) {
        return put(sale, new Transaction(next++, Kind.PAYMENT, status, sale.amount(), now(), null, stage));
    }

    /** Stores a new or changed transaction, and the status that it gives an open sale. */
    private Transaction put(Sale sale, Transaction transaction) {
        saleByTransaction.put(transaction.number(), sale.number());
        Sale changed = sale.with(sale.status(), history(sale, transaction));
        if (changed.status() == Sale.Status.OPEN && changed.charge().isPresent()) {
            changed = changed.with(Sale.Status.PAID, changed.transactions());
        } else if (changed.status() == Sale.Status.OPEN
                && changed.finalDecline().isPresent()) {
            changed = changed.with(Sale.Status.CANCELLED, changed.transactions());
        }
        store(changed, transaction);
        return transaction;
    }

    private static List<Transaction> history(Sale sale, Transaction changed) {
        Map<Long, Transaction> byNumber = new LinkedHashMap<>();
        sale.transactions().forEach(each -> byNumber.put(each.number(), each));
        byNumber.put(changed.number(), changed);
        return List.copyOf(byNumber.values());
    }

    private Sale store(Sale sale, @Nullable Transaction cause) {
        sales.put(sale.number(), sale);
        listener.changed(sale, cause);
        return sale;
    }
}
