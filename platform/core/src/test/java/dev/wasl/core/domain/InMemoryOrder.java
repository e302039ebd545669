package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationCommands.Answer;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.PaymentCommands.Create;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts.Customer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * One order run through the rules in memory, with the ledger that its events make. A test extends it, or makes several.
 * Amounts are in piastres, and balances are by account with debits positive.
 */
class InMemoryOrder implements DecisionContext {
    static final Instant NOW = Instant.parse("2027-01-10T10:00:00Z");
    static final Money PRICE = egp(10_000);
    static final Customer NOBODY = new Customer(null, null, null);

    final List<Event> events = new ArrayList<>();
    final List<Posting> postings = new ArrayList<>();
    /** Balances that other orders left in wallets. */
    final Map<String, Long> wallets = new HashMap<>();

    boolean holdsSurplus;

    final Map<String, Customer> orderCustomers = new HashMap<>();

    private final Map<PaymentId, Customer> customers = new HashMap<>();
    private Order order = Order.replay("shop", new StreamId("ord_1"), List.of());
    private List<Event> lastEvents = List.of();
    private Instant now = NOW;
    private int ids;

    static Money egp(long minor) {
        return Money.of(minor, "EGP");
    }

    static Fact refunded(String id, long minor, RefundStatus status) {
        return new Fact.Refunded(id, "c", egp(minor), status, null, null);
    }

    static Fact total(String charge, long minor) {
        return new Fact.RefundedTotal(charge, egp(minor));
    }

    static Fact disputed(String charge, long minor, DisputeStatus status) {
        return new Fact.Disputed("d", charge, egp(minor), status, null);
    }

    static void assertRejected(Code code, String message, ThrowingCallable command) {
        assertThatThrownBy(command)
                .isInstanceOfSatisfying(
                        Rejection.class,
                        rejection -> assertThat(rejection.code()).isEqualTo(code))
                .hasMessageContaining(message);
    }

    /** A request for a payment, with the usual values until a test changes them. */
    final class NewPayment {
        private Money amount = PRICE;
        private int account = 1;
        private String wallet;
        private String payingWallet;
        private String method;
        private String tracked;
        private boolean hold;
        private Customer customer = NOBODY;

        NewPayment of(Money price) {
            amount = price;
            return this;
        }

        NewPayment at(int gatewayAccount) {
            account = gatewayAccount;
            return this;
        }

        NewPayment toppingUp(String name) {
            wallet = name;
            return this;
        }

        NewPayment from(String name) {
            payingWallet = name;
            return at(PaymentSpec.NO_ACCOUNT);
        }

        NewPayment by(String paymentMethod) {
            method = paymentMethod;
            return this;
        }

        NewPayment holding() {
            hold = true;
            return this;
        }

        NewPayment tracking(String reference) {
            tracked = reference;
            return this;
        }

        NewPayment forCustomer(Customer who) {
            customer = who;
            return this;
        }

        Create command() {
            PaymentSpec spec = new PaymentSpec(
                    new PaymentId(newId("pay")),
                    new OrderName("A-1"),
                    new Terms(amount, wallet, hold),
                    "acme",
                    account,
                    false,
                    payingWallet,
                    method,
                    tracked,
                    null,
                    "token",
                    now,
                    now.plusSeconds(3600));
            customers.put(spec.id(), customer);
            return new Create(spec, payingWallet != null ? null : tracked != null ? tracked : "ref", customer);
        }

        PaymentId create() {
            return new PaymentId(take(command()));
        }
    }

    NewPayment payment() {
        return new NewPayment();
    }

    /** A payment that the charge "c" has paid. */
    PaymentId paid() {
        PaymentId payment = payment().create();
        charge(payment, "c", PRICE.minor());
        return payment;
    }

    void charge(PaymentId payment, String id, long minor) {
        hear(payment, new Fact.Charged(id, egp(minor)));
    }

    void hear(PaymentId payment, Fact... facts) {
        take(new ApplyFacts(payment, List.of(facts)));
    }

    OperationId requestRefund(PaymentId payment, Long minor) {
        return new OperationId(take(new RefundRules.Request(payment, new OperationId(newId("re")), minor, null)));
    }

    /** Sends it to a gateway that does not deduplicate. */
    void send(OperationId id, Outcome<Answer> outcome) {
        take(new GrantPermit(id, "first", Duration.ZERO));
        take(new RecordOutcome(id, "first", outcome));
    }

    static Outcome<Answer> done(Status status, String gatewayId) {
        return new Outcome.Done<>(new Answer(status, gatewayId));
    }

    static Command afterRestore(OperationId id, boolean gatewayAsked, boolean caseResolved) {
        return new OperationCommands.CheckAfterRestore(id, new LostHistory(gatewayAsked, caseResolved));
    }

    /** Answers the only open case. */
    void resolve(Action action) {
        take(resolution(openCase(), action, null));
    }

    Command resolution(Case open, Action action, Long amount) {
        assertThat(open.actions()).contains(action);
        return new CaseCommands.Resolve(open.id(), new Case.Resolution(newId("act"), action, "api", "", now), amount);
    }

    String take(Command command) {
        Decision decision = Decision.decide(order, command, this);
        lastEvents = decision.events();
        for (Event event : lastEvents) {
            Order before = order;
            order = before.evolve(event);
            events.add(event);
            postings.addAll(new Postings().between(before, order, now));
        }
        return decision.subject();
    }

    void assertIgnored(Command command) {
        take(command);
        assertThat(lastEvents).isEmpty();
    }

    void assertIgnored(PaymentId payment, Fact... facts) {
        assertIgnored(new ApplyFacts(payment, List.of(facts)));
    }

    /** The types of the last command's events. */
    List<String> emitted() {
        return lastEvents.stream().map(event -> event.type().code()).toList();
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    Order order() {
        return order;
    }

    Payment.Status status(PaymentId payment) {
        return order.status(order.payment(payment));
    }

    OperationState state(OperationId id) {
        return order.operation(id).state();
    }

    Refund lastRefund() {
        return order.refunds().get(order.refunds().size() - 1);
    }

    /** Empty accounts are left out, and one in another currency than the price's has that after its name. */
    Map<String, Long> balances() {
        Map<String, Long> balances = new TreeMap<>();
        for (Posting posting : postings) {
            Money amount = posting.amount();
            String currency = amount.currency().equals(PRICE.currency()) ? "" : " " + amount.currency();
            balances.merge(posting.debit() + currency, amount.minor(), Long::sum);
            balances.merge(posting.credit() + currency, -amount.minor(), Long::sum);
        }
        balances.values().removeIf(balance -> balance == 0);
        return balances;
    }

    /** Every account that is not empty, such as {@code "gateway:1=7000, sales=-7000"}, in the order of their names. */
    void assertLedger(String expected) {
        assertThat(balances()).hasToString("{" + expected + "}");
    }

    long count(Class<? extends Event> type) {
        return events.stream().filter(type::isInstance).count();
    }

    List<Kind> openCases() {
        return order.cases().stream().filter(Case::isOpen).map(Case::kind).toList();
    }

    Case openCase() {
        assertThat(openCases()).hasSize(1);
        return order.cases().stream().filter(Case::isOpen).findFirst().orElseThrow();
    }

    void assertCase(Kind kind, Money amount, Action... actions) {
        assertThat(openCase())
                .extracting(Case::kind, Case::amount, Case::actions)
                .containsExactly(kind, amount, List.of(actions));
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
    public Customer customerOf(PaymentId payment) {
        return customers.get(payment);
    }

    @Override
    public Customer customerOf(OrderSpec opening) {
        return orderCustomers.get(opening.id());
    }

    @Override
    public boolean holdsSurplus() {
        return holdsSurplus;
    }

    @Override
    public long balance(String wallet, Currency currency) {
        return wallets.getOrDefault(wallet, 0L) - balances().getOrDefault(LedgerAccount.wallet(wallet), 0L);
    }
}
