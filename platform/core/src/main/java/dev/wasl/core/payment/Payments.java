package dev.wasl.core.payment;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wasl.core.history.Details;
import dev.wasl.core.history.Stories;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Terms;
import dev.wasl.core.outbox.Backlogs;
import dev.wasl.core.outbox.Lane;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.outbox.Outbox;
import dev.wasl.core.request.Answer;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Fields;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.rules.Command;
import dev.wasl.core.text.Names;
import dev.wasl.core.view.PaymentView;
import dev.wasl.core.view.RefundView;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Result;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes to payments. Each future completes once its change is committed, before any gateway is called. A request
 * that cannot work throws at once.
 */
public final class Payments {
    public static final String WALLET_PROVIDER = "wallet";

    private static final Logger LOG = LoggerFactory.getLogger(Payments.class);

    /** Wasl does not know how long a checkout that it did not make will last. */
    private static final Duration USUAL_TRACKING = Duration.ofDays(1);

    private static final Duration LONGEST_TRACKING = Duration.ofDays(90);

    private final Writer writer;
    private final Stories stories;
    private final Outbox outbox;
    private final Backlogs backlogs;
    private final Context context;
    private final PaymentQueries queries;

    /** @param reused whether it is an earlier payment, which asks the same and can still be paid */
    public record Created(@JsonUnwrapped PaymentView payment, boolean reused) {}

    public Payments(
            Writer writer, Stories stories, Outbox outbox, Backlogs backlogs, Context context, PaymentQueries queries) {
        this.writer = writer;
        this.stories = stories;
        this.outbox = outbox;
        this.backlogs = backlogs;
        this.context = context;
        this.queries = queries;
    }

    public CompletableFuture<Answer<Created>> create(Merchant merchant, NewPayment request, Caller caller) {
        String provider = Fields.name("provider", request.provider());
        String order = Fields.name("order", request.order());
        Money amount = request.money();
        String wallet = Fields.optionalName("wallet", request.wallet());
        String tracked = Fields.optionalName("gateway_reference", request.gatewayReference());
        String method = Fields.optionalName("method", request.method());
        String locale = request.checkedLocale();
        Details details = request.details();

        Checkouts.Offer offer = new Checkouts.Offer(method, Duration.ofSeconds(1), USUAL_TRACKING, LONGEST_TRACKING);
        boolean fromWallet = provider.equals(WALLET_PROVIDER);
        int account = Intent.NO_ACCOUNT;
        String reference = tracked;
        if (fromWallet) {
            Fields.required("wallet", wallet);
            if (tracked != null) {
                throw new InvalidField("gateway_reference", "has no meaning for a payment from a wallet");
            }
        } else {
            GatewayAccount<?> gateway = accountOf(merchant, provider);
            account = gateway.id();
            if (tracked == null) {
                offer = offer(gateway, details.purchase(order, amount, method, locale));
                reference = context.ids().reference();
            }
        }
        Instant now = context.now();
        Intent intent = new Intent(
                context.ids().next("pay"),
                order,
                new Terms(amount, fromWallet ? null : wallet),
                provider,
                account,
                merchant.live(),
                fromWallet ? wallet : null,
                offer.method(),
                tracked,
                locale,
                context.ids().token(),
                now,
                now.plus(request.lifetime(offer)));
        if (!fromWallet) {
            accountOf(merchant, provider).registration().admitPayment();
        }
        return writer.create(merchant.id(), new Command.Create(intent, reference, details.customer()), details, caller)
                .thenApply(receipt -> () -> receipt.subject().equals(intent.id())
                        ? new Created(queries.view(receipt, details), false)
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

    private <S> Checkouts.Offer offer(GatewayAccount<S> account, Checkouts.Purchase purchase) {
        Checkouts.Offer offer;
        try {
            offer = account.guarded(() -> account.provider()
                    .checkouts()
                    .orElseThrow(() -> new InvalidField(
                            "gateway_reference",
                            "is required, because the " + account.providerId() + " plugin makes no checkouts"))
                    .offer(account.settings(), purchase));
        } catch (InvalidField | Refusal e) {
            throw e;
        } catch (Throwable e) {
            LOG.error("The plugin of {} failed on a purchase: {}", account, account.describe(e));
            throw new Refusal(
                    Refusal.Code.OVERLOADED, "the " + account.providerId() + " plugin failed, and Wasl has logged why");
        }
        if (backlogs.holdsAtLeast(
                Lane.of(Lane.Kind.CHECKOUTS, account.id()), account.limits().backlog())) {
            throw new Refusal(Refusal.Code.OVERLOADED, "too many checkouts are waiting for " + account.providerId());
        }
        return offer;
    }

    public CompletableFuture<Answer<PaymentView>> cancel(String merchant, String payment, Caller caller) {
        return command(merchant, payment, new Command.Cancel(payment), caller)
                .thenApply(receipt -> () -> queries.view(receipt));
    }

    /** Without an amount, all that remains. */
    public CompletableFuture<Answer<RefundView>> refund(
            String merchant, String payment, @Nullable Long amount, @Nullable String reason, Caller caller) {
        Command command = new Command.RequestRefund(
                payment,
                context.ids().next("re"),
                amount == null ? null : Fields.amount(amount),
                Fields.text("reason", reason, 500));
        return command(merchant, payment, command, caller)
                .thenApply(receipt -> () -> RefundView.of(receipt.order(), receipt.subject()));
    }

    public CompletableFuture<Answer<PaymentView>> dispute(
            String merchant,
            String payment,
            @Nullable String reference,
            @Nullable Long amount,
            @Nullable String status,
            Caller caller) {
        Command command = new Command.RecordDispute(
                payment,
                Fields.name("reference", reference),
                Fields.amount(amount),
                Names.parse(Fact.DisputeStatus.class, "status", Fields.required("status", status)));
        return command(merchant, payment, command, caller).thenApply(receipt -> () -> queries.view(receipt));
    }

    /** Expires a payment before its time, as a simulator does when it plays the passing of that time. */
    public void expire(Order order, String payment) {
        writer.apply(order, new Command.Observe(payment, List.of(new Fact.Closed())));
    }

    /** Has the gateway asked about a payment soon, as a hint would. */
    public void inquire(Order order, String payment) {
        inquire(order, payment, context.now());
    }

    /** The same, but not before a time. It does nothing where there is no gateway that can be asked. */
    void inquire(Order order, String payment, Instant due) {
        Intent intent = order.payment(payment).intent();
        if (context.merchants()
                .get()
                .account(intent.account())
                .filter(account -> account.provider().inquiries().isPresent())
                .isPresent()) {
            String id = context.ids().next("job");
            outbox.enqueue(List.of(
                    due.isAfter(context.now())
                            ? NewJob.laterInquiry(order, intent, id, due)
                            : NewJob.inquiry(order, intent, null, false, id, due)));
        }
    }

    private CompletableFuture<Result.Receipt> command(String merchant, String payment, Command command, Caller caller) {
        return writer.command(stories.ofPayment(merchant, payment).order(), command, caller);
    }
}
