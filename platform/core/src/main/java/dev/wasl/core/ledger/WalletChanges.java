package dev.wasl.core.ledger;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.domain.WalletRules;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.EventStream;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Transfers between wallets, and adjustments of one. Each future completes once its change is committed. */
public record WalletChanges(Database database, Writer writer, Environment environment) {
    private static final int MAX_REASON = 500;

    public record NewTransfer(
            @Schema(maxLength = 200) String from,
            @Schema(maxLength = 200) String to,
            @Amount Long amount,
            @Schema(pattern = "^[A-Za-z]{3}$") String currency,
            @Schema(maxLength = MAX_REASON) @Nullable String reason) {}

    public record NewAdjustment(
            @Schema(description = "In minor units. Positive adds to the wallet, and negative takes from it.")
            Long amount,

            @Schema(pattern = "^[A-Za-z]{3}$") String currency,
            @Schema(maxLength = MAX_REASON) String reason) {}

    public record TransferView(
            String id,
            String from,
            String to,
            @Amount long amount,
            Currency currency,
            @Nullable String reason,
            String actor,
            Instant createdAt) {}

    public record AdjustmentView(
            String id, String wallet, long amount, Currency currency, String reason, String actor, Instant createdAt) {}

    public CompletableFuture<Supplier<TransferView>> transfer(String merchant, NewTransfer request, Caller caller) {
        String from = Fields.name("from", request.from());
        String to = Fields.name("to", request.to());
        if (from.equals(to)) {
            throw new InvalidField("to", "must be another wallet than from");
        }
        Event.OfWallets change = new Event.WalletTransferred(
                from,
                to,
                Fields.amount(request.amount()),
                Fields.currency(request.currency()),
                reasonOf(request.reason()),
                environment.now());
        return submit(merchant, "trf", change, caller, stored -> {
            Event.WalletTransferred made = (Event.WalletTransferred) stored.event();
            return new TransferView(
                    stored.stream().id().value(),
                    made.from(),
                    made.to(),
                    made.amount(),
                    made.currency(),
                    made.reason(),
                    stored.actor(),
                    stored.at());
        });
    }

    public CompletableFuture<Supplier<AdjustmentView>> adjust(
            String merchant, String wallet, NewAdjustment request, Caller caller) {
        long amount = Fields.required("amount", request.amount());
        if (amount == 0 || amount < -Money.MAX || amount > Money.MAX) {
            throw new InvalidField(
                    "amount", "must be from -" + Money.MAX + " to " + Money.MAX + " minor units, and not 0");
        }
        Event.OfWallets change = new Event.WalletAdjusted(
                Fields.name("wallet", wallet),
                amount,
                Fields.currency(request.currency()),
                Fields.required("reason", reasonOf(request.reason())),
                environment.now());
        return submit(merchant, "adj", change, caller, stored -> {
            Event.WalletAdjusted made = (Event.WalletAdjusted) stored.event();
            return new AdjustmentView(
                    stored.stream().id().value(),
                    made.wallet(),
                    made.amount(),
                    made.currency(),
                    made.reason(),
                    stored.actor(),
                    stored.at());
        });
    }

    private static @Nullable String reasonOf(@Nullable String text) {
        return text == null || text.isBlank() ? null : Fields.text("reason", text, MAX_REASON);
    }

    /** The answer is read from what was stored, so that a repeat gets the first request's. */
    private <T> CompletableFuture<Supplier<T>> submit(
            String merchant, String prefix, Event.OfWallets change, Caller caller, Function<StoredEvent, T> show) {
        requireNonNull(
                caller.idempotency(), "only its key keeps a change that is committed twice from being booked twice");
        return writer.submit(new ChangeWallets(
                        StreamKey.of(merchant, environment.ids().next(prefix)), change, caller))
                .thenApply(receipt -> () -> show.apply(database.read(sql -> EventStream.load(sql, receipt.stream()))
                        .at(1)));
    }

    /** The writer locks wallets in the order of their names, so a transfer never deadlocks with its opposite. */
    private record ChangeWallets(StreamKey stream, Event.OfWallets change, Caller caller) implements Write<Receipt> {
        @Override
        public String merchant() {
            return stream.merchant();
        }

        @Override
        public void declare(Locks locks) {
            locks.idempotencyKey(merchant(), caller);
            change.changes().keySet().forEach(wallet -> locks.wallet(merchant(), wallet));
        }

        @Override
        public Receipt apply(WriteTransaction transaction) {
            return transaction.once(merchant(), caller, () -> {
                WalletRules.requireFunds(change, wallet -> transaction.balance(merchant(), wallet, change.currency()));
                transaction.append(stream, 1, change, caller.actor());
                return Receipt.of(merchant(), stream.id().value());
            });
        }
    }
}
