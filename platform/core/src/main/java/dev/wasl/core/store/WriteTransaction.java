package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.ORDER_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.DecisionContext;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.schema.tables.records.OrderDetailsRecord;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.call.Checkouts;
import java.time.Instant;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The one transaction of a batch of {@link Write}s. It first takes every declared lock, in the order that all hosts use:
 * accounts, signed texts, idempotency keys, notices, references, orders, wallets. The writes then change its state in
 * memory, in turn, and each table is written once. A batch of usual notices takes three round trips.
 */
public final class WriteTransaction {
    private static final KeyedQuery<Integer, AccountsRecord> LOCK_ACCOUNTS =
            KeyedQuery.lock(ACCOUNTS, Columns.of(ACCOUNTS.ID, id -> id));

    private final Pipeline pipeline;
    private final Environment environment;
    private final IdempotencyKeys idempotencyKeys;
    private final NoticeMatcher matcher;
    private final LockedOrders orders;
    private final LockedWallets wallets;
    private final FollowUpJobs followUps;
    private final StandaloneCases cases;
    private final NewEvents events;
    private final Instant now;
    private final Map<PaymentId, PaymentDetailsRecord> newDetails = new LinkedHashMap<>();
    private final Map<String, OrderDetailsRecord> newOrderDetails = new LinkedHashMap<>();

    WriteTransaction(Pipeline pipeline, Environment environment, Locks locks) {
        this.pipeline = pipeline;
        this.environment = environment;
        this.followUps = new FollowUpJobs(environment, this::now);
        if (!locks.accounts.isEmpty()) {
            pipeline.run("set local lock_timeout = '25s'").read(LOCK_ACCOUNTS, locks.accounts, locked -> {});
        }
        NoticeCopies copies = new NoticeCopies(pipeline, environment, locks.notices);
        this.idempotencyKeys = new IdempotencyKeys(pipeline, locks.idempotencyKeys);
        this.matcher = new NoticeMatcher(this, pipeline, locks, copies, followUps);
        this.orders = new LockedOrders(pipeline, locks.orders, locks.newOrders, environment.ids());
        orders.all()
                .forEach(order ->
                        order.payments().forEach(payment -> locks.walletsOf(order.merchant(), payment.spec())));
        this.wallets = new LockedWallets(pipeline, locks.wallets);
        pipeline.flush();
        // Read after the locks, so that the times of an order's events never go back.
        this.now = environment.now();
        this.cases = new StandaloneCases(environment.ids(), now);
        this.events = new NewEvents(environment, now, followUps, wallets, cases);
    }

    public Instant now() {
        return now;
    }

    /** For rows that no event accounts for. Each statement is a round trip of its own. */
    public DSLContext sql() {
        return pipeline.sql();
    }

    public NoticeMatcher matcher() {
        return matcher;
    }

    /** Does the work, unless the caller's idempotency key, which must be declared, has a receipt already. */
    public Receipt once(String merchant, Caller caller, Supplier<Receipt> work) {
        return idempotencyKeys.once(merchant, caller, work);
    }

    /** Empty unless the caller's idempotency key, which must be declared, has been used. */
    public Optional<Receipt> receiptOf(String merchant, Caller caller) {
        return idempotencyKeys.receiptOf(merchant, caller);
    }

    /** Comes before a new payment or order. It is asked here so that the repeat of an earlier request still gets its answer. */
    public void requireNotSuspended(String merchant) {
        if (environment
                .merchants()
                .get()
                .merchant(merchant)
                .filter(Merchant::suspended)
                .isPresent()) {
            throw new Rejection(
                    Rejection.Code.MERCHANT_SUSPENDED, "the merchant is suspended, and takes no new payments");
        }
    }

    /** A declared order, as the earlier writes have left it. */
    public Order order(String merchant, OrderName name) {
        return orders.get(new LockKey(merchant, name.value()));
    }

    /** Of a declared wallet, as the earlier writes have left it. */
    public long balance(String merchant, String wallet, Currency currency) {
        return wallets.balance(new LockKey(merchant, wallet), currency);
    }

    /** It changes nothing until the decision is {@linkplain #record recorded}. */
    public Decision decide(String merchant, OrderName name, Command command) {
        return Decision.decide(order(merchant, name), command, new Context(merchant));
    }

    /**
     * Appends the decision's events, and returns the order after them.
     *
     * @param cause the notice that they came from
     */
    public Order record(String merchant, OrderName name, Decision decision, String actor, @Nullable String cause) {
        Order after = events.append(order(merchant, name), decision.events(), actor, cause);
        orders.put(new LockKey(merchant, name.value()), after);
        return after;
    }

    /** Appends an event to a stream that is no order's. The caller holds whatever lock keeps its sequence free. */
    public void append(StreamKey stream, int sequence, Event event, String actor) {
        events.append(stream, sequence, event, actor);
    }

    /** For trouble that no order's state shows. If the same case is open already, it is only counted. */
    public void openCase(String merchant, NewCase newCase) {
        cases.add(merchant, newCase);
    }

    public void enqueue(NewJob job) {
        followUps.add(job);
    }

    public void saveDetails(String merchant, PaymentSpec payment, PersonalDetails details, @Nullable String savedCard) {
        newDetails.put(payment.id(), details.toRow(merchant, payment).setPaymentMethod(savedCard));
    }

    /** For the order's latest opening. */
    public void saveDetails(Order order, PersonalDetails details) {
        OrderSpec spec = order.spec().orElseThrow();
        newOrderDetails.put(spec.id(), details.toRow(order.key(), spec));
    }

    Commit write(Function<String, Integer> roomForJobs) {
        cases.open(pipeline, events);
        Writes writes = new Writes();
        idempotencyKeys.write(writes);
        matcher.write(writes);
        orders.write(writes);
        writes.insert(PAYMENT_DETAILS, newDetails.values());
        writes.insert(ORDER_DETAILS, newOrderDetails.values());
        events.write(writes);
        List<JobsRecord> jobs = followUps.write(writes, roomForJobs);
        pipeline.write(writes);
        return new Commit(events.all(), jobs, newDetails);
    }

    private final class Context implements DecisionContext {
        private final String merchant;
        private final Map<PaymentId, PersonalDetails> details = new HashMap<>();
        private final Map<String, PersonalDetails> orderDetails = new HashMap<>();

        Context(String merchant) {
            this.merchant = merchant;
        }

        @Override
        public Instant now() {
            return now;
        }

        @Override
        public String newId(String prefix) {
            return environment.ids().next(prefix);
        }

        @Override
        public boolean holdsSurplus() {
            return environment
                    .merchants()
                    .get()
                    .merchant(merchant)
                    .map(Merchant::holdsSurplus)
                    .orElse(true);
        }

        @Override
        public Checkouts.Customer customerOf(PaymentId payment) {
            return details.computeIfAbsent(
                            payment,
                            id -> newDetails.containsKey(id)
                                    ? PersonalDetails.of(newDetails.get(id))
                                    : PersonalDetails.load(sql(), merchant, id))
                    .customer();
        }

        @Override
        public Checkouts.Customer customerOf(OrderSpec opening) {
            return orderDetails
                    .computeIfAbsent(
                            opening.id(),
                            id -> newOrderDetails.containsKey(id)
                                    ? PersonalDetails.of(newOrderDetails.get(id))
                                    : PersonalDetails.load(sql(), merchant, opening))
                    .customer();
        }

        @Override
        public long balance(String wallet, Currency currency) {
            return WriteTransaction.this.balance(merchant, wallet, currency);
        }
    }
}
