package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.ORDER_DETAILS;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderCommands;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Orders, which the payer chooses how to pay. As in {@link Payments}, each future completes once its change is committed. */
public record Orders(
        Database database, Writer writer, OrderReader orderReader, Payments payments, Environment environment) {
    private static final Checkouts.Offer LIFETIMES =
            new Checkouts.Offer(null, Duration.ofSeconds(1), Duration.ofDays(1), Duration.ofDays(30));

    /** How long an expiry waits for the gateways' last word, so that a payer whose notice was lost keeps the order. */
    private static final Duration LAST_INQUIRY_TIMEOUT = Duration.ofSeconds(3);

    private static final Caller PAYER = new Caller("payer", null);

    /** @param reused whether it was open on the same terms already */
    public record Created(@JsonUnwrapped OrderView order, boolean reused) {}

    public record Filter(
            Order.@Nullable Status status, @Nullable Sort sort) {}

    public CompletableFuture<Supplier<Created>> create(Merchant merchant, NewOrder request, Caller caller) {
        NewPayment fields = request.asPayment();
        Instant now = environment.now();
        OrderSpec spec = new OrderSpec(
                environment.ids().next("opn"),
                new OrderName(Fields.name("order", request.order())),
                new Terms(
                        fields.money(),
                        Fields.optionalName("wallet", request.wallet()),
                        fields.asksForHold(),
                        fields.asksToSave()),
                checkedProviders(merchant, request.providers()),
                Fields.optionalName("method", request.method()),
                fields.checkedLocale(),
                merchant.live(),
                environment.ids().token(),
                now,
                now.plus(fields.lifetime(LIFETIMES)));
        PersonalDetails details = fields.details(merchant.returnSchemes());
        if (spec.terms().save()) {
            payments.cards()
                    .requireSaving(merchant.accounts().values().stream()
                            .filter(account -> spec.allows(account.providerId()))
                            .toList());
        }
        requireWayToPay(merchant, spec, details);
        return writer.submit(new OpenOrder(merchant.id(), spec, details, caller))
                .thenApply(receipt -> () -> new Created(
                        view(receipt), !receipt.changed() && !receipt.subject().equals(spec.id())));
    }

    private static List<String> checkedProviders(Merchant merchant, @Nullable List<String> providers) {
        if (providers == null) {
            return List.of();
        }
        Set<String> known = new HashSet<>(merchant.accounts().keySet());
        if (providers.isEmpty() || !known.containsAll(providers)) {
            throw new InvalidField("providers", "must name one or more of " + new TreeSet<>(known));
        }
        return providers.stream().distinct().toList();
    }

    /** A link that nobody can pay is refused now, while the merchant is listening. The payer can give missing details. */
    private void requireWayToPay(Merchant merchant, OrderSpec spec, PersonalDetails details) {
        Checkouts.Purchase purchase = purchase(spec, details, spec.method());
        InvalidField refusal = new InvalidField("providers", "must include one that makes checkouts");
        for (GatewayAccount<?> account : merchant.accounts().values()) {
            if (spec.allows(account.providerId())
                    && account.provider().checkouts().isPresent()) {
                try {
                    payments.offer(account, purchase);
                    return;
                } catch (Rejection temporary) {
                    return;
                } catch (InvalidField invalid) {
                    Optional<InvalidField> obstacle = Fields.apart(invalid).stream()
                            .filter(each -> !MissingDetails.isMissing(purchase, each))
                            .findFirst();
                    if (obstacle.isEmpty()) {
                        return;
                    }
                    refusal = obstacle.get();
                }
            }
        }
        throw refusal;
    }

    /**
     * Creates the order's payment at a provider, or reuses one that asks the same. What the payer typed only fills in what the
     * merchant left out. The future fails with a {@link Rejection} if the order is no longer open as it was read.
     *
     * @throws InvalidField if the provider cannot take it, or needs a detail that nobody gave
     */
    public CompletableFuture<Supplier<Payments.Created>> pay(
            StoredOrder storedOrder, String provider, @Nullable String method, Checkouts.Customer fromPayer) {
        Order order = storedOrder.order();
        OrderSpec spec =
                order.spec().orElseThrow(() -> new Rejection(Rejection.Code.INVALID_STATE, "the order has no page"));
        GatewayAccount<?> account = environment
                .merchant(order.merchant())
                .filter(merchant -> !merchant.held() && spec.allows(provider))
                .map(merchant -> merchant.accounts().get(provider))
                .orElseThrow(() -> new InvalidField("provider", "is not offered for this order"));
        if (method != null && spec.method() != null && !method.equals(spec.method())) {
            throw new InvalidField("method", "is not offered for this order");
        }
        PersonalDetails given = storedOrder.detailsOf(spec);
        PersonalDetails details = given.with(completed(given.customer(), fromPayer));
        Checkouts.Offer offer = payments.offer(
                account, purchase(spec, details, method == null ? spec.method() : Fields.name("method", method)));
        Instant now = environment.now();
        // Where the gateway's shortest checkout outlasts the order, the order's expiry cancels it.
        Duration wanted = Collections.min(List.of(offer.usual(), Duration.between(now, spec.expiresAt())));
        PaymentSpec payment = new PaymentSpec(
                new PaymentId(environment.ids().next("pay")),
                spec.order(),
                spec.terms(),
                provider,
                account.id(),
                spec.live(),
                null,
                offer.method(),
                null,
                spec.locale(),
                environment.ids().token(),
                now,
                now.plus(Collections.max(List.of(wanted, offer.shortest()))));
        account.registration().admitPayment();
        return payments.submit(new CreatePayment(
                order.merchant(), payment, environment.ids().reference(), details, spec, null, PAYER));
    }

    /** Cancels a payment that the payer has moved on from. It does nothing if anyone can have seen a checkout of it. */
    public void abandon(Order order, PaymentId payment) {
        Batcher.await(writer.submit(order, new PaymentCommands.Abandon(payment), PAYER));
    }

    private static Checkouts.Customer completed(Checkouts.Customer given, Checkouts.Customer typed) {
        return new NewPayment.NewCustomer(
                        given.name() != null ? given.name() : typed.name(),
                        given.email() != null ? given.email() : typed.email(),
                        given.phone() != null ? given.phone() : typed.phone(),
                        given.id())
                .checked();
    }

    private static Checkouts.Purchase purchase(OrderSpec spec, PersonalDetails details, @Nullable String method) {
        return details.purchase(spec.order().value(), spec.terms(), method, spec.locale());
    }

    public CompletableFuture<Supplier<OrderView>> cancel(String merchant, OrderName name, Caller caller) {
        return writer.submit(orderReader.named(merchant, name).order(), new OrderCommands.Cancel(), caller)
                .thenApply(receipt -> () -> view(receipt));
    }

    public JobResult expire(Job<Task.ExpireOrder> job) {
        Order order = orderReader.load(job.merchant(), job.task().order()).order();
        List<Payment> payable = order.payments().stream()
                .filter(payment -> payment.hasCheckout() && order.isUnpaid(payment))
                .toList();
        if (order.isOverdue(environment.now()) && job.attempt() == 1 && !payable.isEmpty()) {
            payable.forEach(payment -> payments.inquire(order, payment.id()));
            return JobResult.again(LAST_INQUIRY_TIMEOUT);
        }
        if (order.status() != Order.Status.OPEN) {
            return JobResult.FINISHED;
        }
        Order after = writer.commit(order, new OrderCommands.Expire());
        // A clock that was set back must not leave the order without a job.
        return after.spec()
                .filter(spec -> after.status() == Order.Status.OPEN && spec.id().equals(job.id()))
                .map(spec -> JobResult.again(Duration.between(environment.now(), spec.expiresAt())))
                .orElse(JobResult.FINISHED);
    }

    public OrderView get(String merchant, OrderName name) {
        return OrderView.of(orderReader.named(merchant, name), environment.urls());
    }

    /** The order whose page has this token, whichever merchant's it is. A link that was replaced finds nothing. */
    public Optional<StoredOrder> byToken(String token) {
        return database.read(sql -> sql.selectFrom(ORDER_DETAILS)
                        .where(ORDER_DETAILS.TOKEN.eq(token))
                        .limit(1)
                        .fetchOptional())
                .map(row -> orderReader.load(row.getMerchant(), new StreamId(row.getOrderId())))
                .filter(found -> found.order()
                        .spec()
                        .filter(spec -> spec.token().equals(token))
                        .isPresent());
    }

    /** An order that has left the wanted status since its row was read is left out. */
    public StreamedPage<OrderView> list(String merchant, Filter filter, Page.Request page) {
        Page<OrdersRecord> rows = database.read(sql -> page.fetch(
                sql.selectFrom(ORDERS)
                        .where(ORDERS.MERCHANT.eq(merchant), ORDERS.SEQUENCE.gt(0), having(filter.status())),
                ORDERS.ID,
                filter.sort()));
        return views(merchant, rows, filter.status());
    }

    StreamedPage<OrderView> views(String merchant, Page<OrdersRecord> rows, Order.@Nullable Status status) {
        return orderReader
                .show(
                        rows,
                        row -> StreamKey.of(merchant, row.getId()),
                        (storedOrder, row) -> OrderView.of(storedOrder, environment.urls()))
                .filter(order -> status == null || order.status() == status);
    }

    static Condition having(Order.@Nullable Status status) {
        return status == null
                ? DSL.noCondition()
                : switch (status) {
                    case OPEN -> ORDERS.APPLIED_CHARGE.isNull().and(ORDERS.CLOSURE.isNull());
                    case PAID -> ORDERS.APPLIED_CHARGE.isNotNull();
                    case AUTHORIZED, CANCELLED, EXPIRED -> ORDERS.CLOSURE.eq(EnumNames.of(status));
                };
    }

    private OrderView view(Receipt receipt) {
        return OrderView.of(
                orderReader.load(receipt.stream().merchant(), receipt.stream().id()),
                orderReader.at(receipt),
                environment.urls());
    }
}
