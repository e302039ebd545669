package dev.wasl.core.payments;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.DisputeRules;
import dev.wasl.core.domain.HoldRules;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.RefundRules;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.Backlogs;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.ReferenceWrite;
import dev.wasl.core.store.RestoreCases;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Changes to payments. Each future completes once its change is committed, before any gateway is called. A request
 * that cannot work throws at once. A future gives a supplier, so that the caller builds the answer, which may read the
 * database, on its own thread and not on the writer's.
 */
public record Payments(
        Writer writer,
        OrderReader orderReader,
        Outbox outbox,
        Backlogs backlogs,
        RestoreCases restoreCases,
        Environment environment,
        PaymentQueries queries,
        CardPayments cards) {
    public static final String WALLET_PROVIDER = "wallet";

    /** Wasl does not know how long a checkout that it did not make will last. */
    private static final Duration DEFAULT_TRACKING = Duration.ofDays(1);

    private static final Duration MAX_TRACKING = Duration.ofDays(90);

    /** @param reused whether it is an earlier payment, which asks the same and can still be paid */
    public record Created(@JsonUnwrapped PaymentView payment, boolean reused) {}

    public CompletableFuture<Supplier<Created>> create(Merchant merchant, NewPayment request, Caller caller) {
        if (request.paymentMethod() != null) {
            return submit(cards.create(merchant, request, caller));
        }
        String provider = Fields.name("provider", request.provider());
        String order = Fields.name("order", request.order());
        Money amount = request.money();
        String wallet = Fields.optionalName("wallet", request.wallet());
        String tracked = Fields.optionalName("gateway_reference", request.gatewayReference());
        String method = Fields.optionalName("method", request.method());
        String locale = request.checkedLocale();
        boolean hold = request.asksForHold();
        boolean save = request.asksToSave();
        PersonalDetails details = request.details(merchant.returnSchemes());

        Checkouts.Offer offer = new Checkouts.Offer(method, Duration.ofSeconds(1), DEFAULT_TRACKING, MAX_TRACKING);
        boolean fromWallet = provider.equals(WALLET_PROVIDER);
        if (save && (fromWallet || tracked != null)) {
            throw new InvalidField("save", "needs a checkout that Wasl makes");
        }
        Terms terms = new Terms(amount, fromWallet ? null : wallet, hold, save);
        int account = PaymentSpec.NO_ACCOUNT;
        String reference = tracked;
        if (fromWallet) {
            Fields.required("wallet", wallet);
            if (hold) {
                throw new InvalidField("capture", "must be automatic for a payment from a wallet");
            }
            if (tracked != null) {
                throw new InvalidField("gateway_reference", "has no meaning for a payment from a wallet");
            }
        } else {
            GatewayAccount<?> gateway = accountOf(merchant, provider);
            account = gateway.id();
            requireHolds(gateway, hold);
            if (tracked == null) {
                offer = offer(gateway, details.purchase(order, terms, method, locale));
                reference = environment.ids().reference();
            }
        }
        Instant now = environment.now();
        PaymentSpec spec = new PaymentSpec(
                new PaymentId(environment.ids().next("pay")),
                new OrderName(order),
                terms,
                provider,
                account,
                merchant.live(),
                fromWallet ? wallet : null,
                offer.method(),
                tracked,
                locale,
                environment.ids().token(),
                now,
                now.plus(request.lifetime(offer)));
        if (!fromWallet) {
            accountOf(merchant, provider).registration().admitPayment();
        }
        return submit(new CreatePayment(merchant.id(), spec, reference, details, null, null, caller));
    }

    CompletableFuture<Supplier<Created>> submit(CreatePayment write) {
        return writer.submit(write)
                .thenApply(receipt ->
                        () -> receipt.subject().equals(write.spec().id().value())
                                ? new Created(queries.view(receipt, write.details()), false)
                                : new Created(queries.view(receipt), !receipt.changed()));
    }

    private static GatewayAccount<?> accountOf(Merchant merchant, String provider) {
        GatewayAccount<?> account = merchant.accounts().get(provider);
        if (account == null) {
            throw new InvalidField(
                    "provider",
                    "must be " + WALLET_PROVIDER + " or one of "
                            + new TreeSet<>(merchant.accounts().keySet()));
        }
        return account;
    }

    /** A plugin without the ability would overlook the request, and take the money. */
    static void requireHolds(GatewayAccount<?> account, boolean hold) {
        if (hold && account.provider().holds().isEmpty()) {
            throw new InvalidField("capture", "must be automatic, because " + account.providerId() + " takes no holds");
        }
    }

    <S> Checkouts.Offer offer(GatewayAccount<S> account, Checkouts.Purchase purchase) {
        requireHolds(account, purchase.hold());
        if (purchase.save()) {
            cards.requireSaving(List.of(account));
        }
        Checkouts.Offer offer = account.check(() -> MissingDetails.check(
                purchase,
                each -> account.provider()
                        .checkouts()
                        .orElseThrow(() -> new InvalidField(
                                "gateway_reference",
                                "is required, because the " + account.providerId() + " plugin makes no checkouts"))
                        .offer(account.settings(), each)));

        if (backlogs.holdsAtLeast(
                Lane.of(Lane.Kind.CHECKOUTS, account.id()), account.limits().backlog())) {
            throw new Rejection(
                    Rejection.Code.OVERLOADED, "too many checkouts are waiting for " + account.providerId());
        }
        return offer;
    }

    public CompletableFuture<Supplier<PaymentView>> cancel(String merchant, PaymentId payment, Caller caller) {
        return command(merchant, payment, new PaymentCommands.Cancel(payment), caller)
                .thenApply(receipt -> () -> queries.view(receipt));
    }

    /** Without an amount, the whole hold. */
    public CompletableFuture<Supplier<PaymentView>> capture(
            String merchant, PaymentId payment, @Nullable Long amount, Caller caller) {
        Command command = new HoldRules.RequestCapture(
                payment, new OperationId(environment.ids().next("cap")), amount == null ? null : Fields.amount(amount));
        Order order = orderReader.ofPayment(merchant, payment).order();
        // Otherwise an app that repeats by itself would use up the hold's tries.
        if (order.activeHoldOf(payment)
                .filter(hold -> order.holds().hasWithheld(Capture.class, hold))
                .isPresent()) {
            restoreCases.requireResolved(merchant, "capturing this hold");
        }
        return writer.submit(order, command, caller).thenApply(receipt -> () -> queries.view(receipt));
    }

    /** Without an amount, all that remains. */
    public CompletableFuture<Supplier<RefundView>> refund(
            String merchant, PaymentId payment, @Nullable Long amount, @Nullable String reason, Caller caller) {
        Command command = new RefundRules.Request(
                payment,
                new OperationId(environment.ids().next("re")),
                amount == null ? null : Fields.amount(amount),
                Fields.text("reason", reason, 500));
        return command(merchant, payment, command, caller)
                .thenApply(receipt -> () -> RefundView.of(orderReader.at(receipt), new OperationId(receipt.subject())));
    }

    public CompletableFuture<Supplier<PaymentView>> dispute(
            String merchant,
            PaymentId payment,
            @Nullable String reference,
            @Nullable Long amount,
            @Nullable String status,
            Caller caller) {
        Command command = new DisputeRules.Enter(
                payment,
                Fields.name("reference", reference),
                Fields.amount(amount),
                EnumNames.parse(Fact.DisputeStatus.class, "status", Fields.required("status", status)));
        return command(merchant, payment, command, caller).thenApply(receipt -> () -> queries.view(receipt));
    }

    /** Expires a payment before its time, as a simulator does when it plays the passing of that time. */
    public void expire(Order order, PaymentId payment) {
        writer.commit(order, new PaymentCommands.Expire(payment));
    }

    /** Lets a hold lapse before its time, for the same purpose. */
    public void lapse(Order order, PaymentId payment) {
        writer.commit(order, new HoldRules.LapseNow(payment));
    }

    /** Has the gateway asked about a payment soon. Returns false where there is no gateway that can be asked. */
    public boolean inquire(Order order, PaymentId payment) {
        boolean canAsk = environment
                .account(order.payment(payment).spec().account())
                .filter(account -> account.provider().inquiries().isPresent())
                .isPresent();
        if (canAsk) {
            outbox.enqueue(List.of(new Task.Inquire(order.id(), payment, null, false)
                    .toJob(order, environment.ids().next("job"), environment.now(), false)));
        }
        return canAsk;
    }

    /** Opens a new checkout for a payer who tries again after a final decline. It does nothing in any other state. */
    public void retry(Order order, PaymentId payment) {
        if (environment.merchant(order.merchant()).filter(Merchant::suspended).isEmpty()
                && PaymentCommands.mayRetry(order, order.payment(payment), environment.now())) {
            String reference = environment.ids().reference();
            writer.commit(new ReferenceWrite(
                    order, payment, new PaymentCommands.RetryCheckout(payment, reference), List.of(reference)));
        }
    }

    private CompletableFuture<Receipt> command(String merchant, PaymentId payment, Command command, Caller caller) {
        return writer.submit(orderReader.ofPayment(merchant, payment).order(), command, caller);
    }
}
