package dev.wasl.core.payments;

import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderCommands;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records that an order was paid without a gateway, such as in cash on delivery. */
public record OutsidePayments(Writer writer, OrderReader orderReader, PaymentQueries queries, Environment environment) {
    public static final String PROVIDER = "outside";

    /** Further back, a mistyped year is likelier than a payment. */
    private static final Duration MAX_AGE = Duration.ofDays(366);

    public record NewOutsidePayment(
            @Schema(description = "Your word for how it was paid, such as `cash` or `bank_transfer`.", maxLength = 200)
            @Nullable
            String method,

            @Schema(description = "Such as a receipt's number. It is kept for good.", maxLength = 500) @Nullable
            String note,

            @Schema(description = "If given, it must be the order's.") @Amount @Nullable
            Long amount,

            @Schema(description = "An RFC 3339 time, or a date in the merchant's time zone. By default, now.") @Nullable
            String paidAt) {}

    public CompletableFuture<Supplier<PaymentView>> markPaid(
            Merchant merchant, OrderName name, NewOutsidePayment request, Caller caller) {
        StoredOrder stored = orderReader.named(merchant.id(), name);
        Order order = stored.order();
        Optional<OrderSpec> opening = order.spec();

        Money amount = request.amount() == null
                ? order.terms().amount()
                : order.terms().amount().withMinor(Fields.amount(request.amount()));
        Instant now = environment.now();
        PaymentSpec payment = new PaymentSpec(
                new PaymentId(environment.ids().next("pay")),
                name,
                new Terms(amount, order.terms().wallet()),
                PROVIDER,
                PaymentSpec.OUTSIDE,
                merchant.live(),
                null,
                Fields.optionalName("method", request.method()),
                null,
                opening.isPresent()
                        ? opening.get().locale()
                        : order.latestPayment().locale(),
                environment.ids().token(),
                now,
                now);
        OrderCommands.MarkPaid command = new OrderCommands.MarkPaid(
                payment, timeOf(request.paidAt(), merchant.zone(), now), Fields.text("note", request.note(), 500));

        return writer.submit(new RecordPayment(merchant.id(), command, stored.detailsOf(order), caller))
                .thenApply(receipt -> () -> queries.view(receipt));
    }

    private static Instant timeOf(@Nullable String text, ZoneId zone, Instant now) {
        Instant time = text == null ? now : Fields.time("paid_at", text, zone);
        if (time.isAfter(now) || time.isBefore(now.minus(MAX_AGE))) {
            throw new InvalidField("paid_at", "must be within the past year");
        }
        return time;
    }

    private record RecordPayment(
            @Override String merchant, OrderCommands.MarkPaid command, PersonalDetails details, Caller caller)
            implements Write<Receipt> {
        @Override
        public void declare(Locks locks) {
            locks.idempotencyKey(merchant, caller);
            locks.newPayment(merchant, command.payment());
        }

        @Override
        public Receipt apply(WriteTransaction transaction) {
            return transaction.once(merchant, caller, () -> {
                OrderName order = command.payment().order();
                Decision decision = transaction.decide(merchant, order, command);
                if (!decision.events().isEmpty()) {
                    transaction.saveDetails(merchant, command.payment(), details, null);
                }
                return Receipt.of(transaction.record(merchant, order, decision, caller.actor(), null), decision);
            });
        }
    }
}
