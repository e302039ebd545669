package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One order run through the rules in memory, with the ledger that its events make. */
final class InMemoryOrder implements DecisionContext {
    static final Instant NOW = Instant.parse("2027-01-10T10:00:00Z");
    static final Money PRICE = Money.of(10_000, "EGP");

    final List<Event> events = new ArrayList<>();
    private final Map<String, Long> balances = new TreeMap<>();
    private Order order = Order.replay("shop", new StreamId("ord_1"), List.of());
    private Instant now = NOW;
    private int ids;

    void pass(Duration time) {
        now = now.plus(time);
    }

    Order order() {
        return order;
    }

    PaymentId create(Money amount, String wallet, int account) {
        PaymentSpec spec = new PaymentSpec(
                new PaymentId(newId("pay")),
                new OrderName("A-1"),
                new Terms(amount, wallet),
                "acme",
                account,
                false,
                null,
                null,
                null,
                null,
                "token",
                NOW,
                NOW.plusSeconds(3600));
        return new PaymentId(take(new PaymentCommands.Create(spec, newId("ref"), customerOf(null))));
    }

    void hear(PaymentId payment, Fact... facts) {
        take(new ApplyFacts(payment, List.of(facts)));
    }

    String take(Command command) {
        Decision decision = Decision.decide(order, command, this);
        for (Event event : decision.events()) {
            Order before = order;
            order = before.evolve(event);
            events.add(event);
            for (Transfer transfer : new Postings().between(before, order, now)) {
                balances.merge(
                        transfer.debit() + " " + transfer.amount().currency(),
                        transfer.amount().minor(),
                        Long::sum);
                balances.merge(
                        transfer.credit() + " " + transfer.amount().currency(),
                        -transfer.amount().minor(),
                        Long::sum);
            }
        }
        balances.values().removeIf(balance -> balance == 0);
        return decision.subject();
    }

    /** Debits are positive, and empty accounts are left out. */
    Map<String, Long> balances() {
        return Map.copyOf(balances);
    }

    long count(Class<? extends Event> type) {
        return events.stream().filter(type::isInstance).count();
    }

    List<Case.Kind> openCases() {
        return order.cases().stream().filter(Case::isOpen).map(Case::kind).toList();
    }

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public String newId(String prefix) {
        return prefix + "_" + ++ids;
    }

    @Override
    public Checkouts.Customer customerOf(PaymentId payment) {
        return new Checkouts.Customer(null, null, null);
    }

    @Override
    public boolean holdsSurplus() {
        return true;
    }

    @Override
    public long balance(String wallet, Currency currency) {
        return -balances.getOrDefault(LedgerAccount.wallet(wallet) + " " + currency, 0L);
    }
}
