package dev.wasl.core.rules;

import dev.wasl.core.cases.Case;
import dev.wasl.core.ledger.LedgerAccount;
import dev.wasl.core.ledger.Postings;
import dev.wasl.core.ledger.Transfer;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Terms;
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
final class Books implements Circumstances {
    static final Instant NOW = Instant.parse("2027-01-10T10:00:00Z");
    static final Money PRICE = Money.of(10_000, "EGP");

    final List<Event> events = new ArrayList<>();
    private final Map<String, Long> balances = new TreeMap<>();
    private Order order = Order.replay("shop", "ord_1", List.of());
    private Instant now = NOW;
    private int ids;

    void pass(Duration time) {
        now = now.plus(time);
    }

    Order order() {
        return order;
    }

    String create(Money amount, String wallet, int account) {
        Intent intent = new Intent(
                newId("pay"),
                "A-1",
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
        return take(new Command.Create(intent, newId("ref"), customerOf("")));
    }

    void hear(String payment, Fact... facts) {
        take(new Command.Observe(payment, List.of(facts)));
    }

    String take(Command command) {
        Decision decision = Decision.decide(order, command, this);
        for (Event event : decision.events()) {
            Order before = order;
            order = before.evolve(event);
            events.add(event);
            for (Transfer transfer : Postings.between(before, order, now)) {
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
        return order.cases().stream().filter(Case::awaitsPerson).map(Case::kind).toList();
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
    public Checkouts.Customer customerOf(String payment) {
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
