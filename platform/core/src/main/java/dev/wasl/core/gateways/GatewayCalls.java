package dev.wasl.core.gateways;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.wasl.core.connections.GatewayConnections;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.store.Meters;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.call.Statements;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls a plugin: within the rate limit, holding no connection, and with whatever it throws turned into an outcome. */
public final class GatewayCalls {
    /** For an answer that no thread waits for. */
    static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(45);

    private static final int MAX_TRACE_LENGTH = 100;

    private final RateLimiter rateLimiter;
    private final GatewayConnections connections;
    private final Supplier<Merchants> merchants;
    private final Clock clock;
    private final Meters meters;
    private final BiConsumer<String, NewCase> openCase;
    private final AnswerBudget budget = new AnswerBudget(Runtime.getRuntime().maxMemory());

    public GatewayCalls(
            RateLimiter rateLimiter,
            GatewayConnections connections,
            Supplier<Merchants> merchants,
            Clock clock,
            Meters meters,
            BiConsumer<String, NewCase> openCase) {
        this.rateLimiter = rateLimiter;
        this.connections = connections;
        this.merchants = merchants;
        this.clock = clock;
        this.meters = meters;
        this.openCase = openCase;
    }

    /** Work for an account that is not configured just now waits for it to come back. */
    public <T> Outcome<T> with(int account, Function<GatewayAccount<?>, Outcome<T>> call) {
        return merchants.get().account(account).map(call).orElseGet(GatewayCalls::unavailable);
    }

    public <S> Outcome<Checkouts.Checkout> open(GatewayAccount<S> account, Checkouts.Request request) {
        // The plugin may have been replaced since the payment was made, by one that would take the money.
        if (request.purchase().hold() && account.provider().holds().isEmpty()) {
            return unsupported(account.providerId(), "holds");
        }
        return call(
                account,
                "checkouts",
                account.provider().checkouts(),
                (plugin, with) -> plugin.open(with, request),
                done -> done);
    }

    public <S> Outcome<Inquiries.Answer> ask(GatewayAccount<S> account, Inquiries.Question question) {
        return ask(account, question, answer -> answer);
    }

    /** The answer counts against the memory budget until it has been stored. */
    public <S, T> Outcome<T> ask(
            GatewayAccount<S> account, Inquiries.Question question, Function<Inquiries.Answer, T> store) {
        return call(
                account,
                "inquiries",
                account.provider().inquiries(),
                (plugin, with) -> plugin.ask(with, question),
                store);
    }

    public <S> Outcome<Boolean> checkCredentials(GatewayAccount<S> account) {
        return call(
                account,
                "inquiries",
                account.provider().inquiries(),
                (plugin, with) -> plugin.checkCredentials(with).map(done -> true),
                done -> done);
    }

    public <S> Outcome<Boolean> cancel(GatewayAccount<S> account, CheckoutKey checkout) {
        return call(
                account,
                "cancellations",
                account.provider().cancellations(),
                (plugin, with) -> plugin.cancel(with, checkout).map(done -> true),
                done -> done);
    }

    public <S> Outcome<Reports.Page> report(GatewayAccount<S> account, Reports.Request request) {
        return call(
                account,
                "reports",
                account.provider().reports(),
                (plugin, with) -> plugin.page(with, request),
                done -> done);
    }

    public <S> Outcome<Reports.Page> payout(GatewayAccount<S> account, String payout, @Nullable String cursor) {
        return call(
                account,
                "reports",
                account.provider().reports(),
                (plugin, with) -> plugin.payout(with, payout, cursor),
                done -> done);
    }

    public <S> Outcome<Statements.Aliases> aliases(GatewayAccount<S> account, Reports.Request request) {
        return call(
                account,
                "reports",
                account.provider().statements(),
                (plugin, with) -> plugin.aliases(with, request),
                done -> done);
    }

    <S> Outcome<Optional<SavedCards.Card>> findCard(
            GatewayAccount<S> account, CheckoutKey checkout, String transaction) {
        return call(
                account,
                "saved_cards",
                account.provider().savedCards(),
                (plugin, with) -> plugin.find(with, checkout, transaction),
                done -> done);
    }

    <S> Outcome<Boolean> deleteCard(GatewayAccount<S> account, Secret token) {
        return call(
                account.masking(token),
                "saved_cards",
                account.provider().savedCards(),
                (plugin, with) -> plugin.delete(with, token).map(done -> true),
                done -> done);
    }

    /** A money operation waits for the rate limit before its deadline is set, or a long queue would make each one miss it. */
    boolean awaitSlot(GatewayAccount<?> account) {
        return rateLimiter.awaitSlot(account);
    }

    /** What the plugin will name a request by, or empty if it has no reversals. */
    <S> Outcome<Optional<String>> trace(GatewayAccount<S> account) {
        Optional<Reversals<S>> reversals = account.provider().reversals();
        return reversals.isEmpty()
                ? new Outcome.Done<>(Optional.empty())
                : call(
                        account,
                        "traces",
                        reversals,
                        (plugin, with) -> plugin.trace(with)
                                .map(trace -> requireNonNull(Fields.text("the trace", trace, MAX_TRACE_LENGTH))),
                        Optional::of);
    }

    /**
     * Sends a money operation. No request starts at or after the deadline. The caller has waited for its slot.
     *
     * @return complete at once, unless the plugin waits for the answer without a thread. What it holds ends the call, and
     *     may block
     */
    <S, T> CompletableFuture<Supplier<Outcome<T>>> send(
            GatewayAccount<S> account,
            OperationCall<S> operation,
            @Nullable Dispatch dispatch,
            Instant deadline,
            Function<OperationCall.Reply, T> store) {
        Runnable inTime =
                () -> SendGuard.require(clock.instant().isBefore(deadline), "the host was too slow to send it");
        return start(
                account,
                operation.ability(),
                new SendGuard(inTime, true),
                with -> {
                    inTime.run();
                    return operation
                            .send()
                            .apply(dispatch == null ? with : with.with(dispatch))
                            .copy()
                            .orTimeout(ANSWER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
                },
                store);
    }

    /** Why a call was not done. */
    public static String reasonOf(Outcome<?> outcome) {
        if (outcome instanceof Outcome.Refused<?> refused) {
            return refused.reason();
        } else if (outcome instanceof Outcome.TryLater<?> later) {
            return later.reason();
        } else if (outcome instanceof Outcome.Unknown<?> unknown) {
            return unknown.reason();
        } else if (outcome instanceof Outcome.Done) {
            return "it was done";
        }
        throw new AssertionError(outcome);
    }

    static <T> Outcome<T> unavailable() {
        return new Outcome.TryLater<>("the account or its plugin is not available", null);
    }

    static <T> Outcome<T> unsupported(String provider, String ability) {
        return new Outcome.Refused<>("the " + provider + " plugin makes no " + ability);
    }

    private <S, A, T, U> Outcome<U> call(
            GatewayAccount<S> account,
            String name,
            Optional<A> ability,
            BiFunction<A, Account<S>, Outcome<T>> call,
            Function<T, U> use) {
        if (ability.isEmpty()) {
            return unsupported(account.providerId(), name);
        }
        SendGuard guard =
                new SendGuard(() -> SendGuard.require(rateLimiter.awaitSlot(account), "the host is stopping"), false);
        return this.<S, T, U>start(account, name, guard, with -> completedFuture(call.apply(ability.get(), with)), use)
                .join()
                .get();
    }

    private <S, T, U> CompletableFuture<Supplier<Outcome<U>>> start(
            GatewayAccount<S> account,
            String name,
            SendGuard guard,
            Function<Account<S>, CompletableFuture<Outcome<T>>> call,
            Function<T, U> use) {
        Database.requireNoConnection();
        if (account.registration().isHeld()) {
            return completedFuture(
                    () -> new Outcome.TryLater<>("the account is held back until its keys are confirmed", null));
        }
        AnswerBudget.Share share = budget.share();
        Account<S> with = new Account<>(
                account.settings(),
                guard.around(request -> share.send(account.http(), request)),
                clock,
                guard::beforeSend);
        CompletableFuture<Outcome<T>> answer;
        try {
            answer = account.withTimeout(
                    () -> connections.call(account, with, call).thenApply(Objects::requireNonNull));
        } catch (Throwable e) {
            answer = CompletableFuture.failedFuture(e);
        }
        return answer.handle((given, failure) -> () -> {
            try (share) {
                Outcome<T> outcome = failure == null ? given : outcomeOf(account, guard, failure);
                meters.called(account.pluginId(), name, outcome);
                return review(account, outcome).map(use);
            }
        });
    }

    private static <T> Outcome<T> outcomeOf(GatewayAccount<?> account, SendGuard guard, Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        return guard.closeAfter(cause)
                ? new Outcome.Unknown<>(account.describe(cause))
                : new Outcome.TryLater<>(account.describe(cause), null);
    }

    /** Masks the account's secrets in a reason, and notes what the outcome shows of its credentials. */
    private <T> Outcome<T> review(GatewayAccount<?> account, Outcome<T> outcome) {
        if (outcome instanceof Outcome.Done) {
            account.registration().markKeysAccepted();
            return outcome;
        }
        String reason = account.masker().excerpt(reasonOf(outcome));
        if (outcome instanceof Outcome.Refused<T> refused) {
            reportIf(refused.unauthorized(), account, reason);
            return new Outcome.Refused<>(reason, refused.unauthorized());
        } else if (outcome instanceof Outcome.TryLater<T> later) {
            reportIf(later.unauthorized(), account, reason);
            return new Outcome.TryLater<>(reason, later.retryAfter(), later.unauthorized());
        } else if (outcome instanceof Outcome.Unknown) {
            return new Outcome.Unknown<>(reason);
        }
        throw new AssertionError(outcome);
    }

    private void reportIf(boolean unauthorized, GatewayAccount<?> account, String reason) {
        if (unauthorized) {
            openCase.accept(
                    account.merchant(),
                    new NewCase(
                            Case.Kind.CREDENTIALS_REFUSED,
                            Integer.toString(account.id()),
                            Message.of(
                                    "credentials_refused",
                                    "{0} refuses the account's credentials: {1}",
                                    account.providerId(),
                                    reason)));
        }
    }
}
