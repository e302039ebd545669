package dev.wasl.core.call;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Masker;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.telemetry.Meters;
import dev.wasl.core.thread.TimeLimit;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Calls a plugin: paced, holding no connection, and with whatever it throws turned into an outcome. */
public final class GatewayCalls {
    private final Pacing pacing;
    private final Supplier<Merchants> merchants;
    private final Clock clock;
    private final Meters meters;
    private final AnswerBudget budget = new AnswerBudget(Runtime.getRuntime().maxMemory());
    private final BiConsumer<String, Incident> report;

    public GatewayCalls(
            Pacing pacing,
            Supplier<Merchants> merchants,
            Clock clock,
            Meters meters,
            BiConsumer<String, Incident> report) {
        this.report = report;
        this.pacing = pacing;
        this.merchants = merchants;
        this.clock = clock;
        this.meters = meters;
    }

    /** Work for an account that is not configured just now waits for it to come back. */
    public <T> Outcome<T> with(int account, Function<GatewayAccount<?>, Outcome<T>> call) {
        return merchants.get().account(account).map(call).orElseGet(GatewayCalls::unavailable);
    }

    static <T> Outcome<T> unavailable() {
        return new Outcome.TryLater<>("the account or its plugin is not available", null);
    }

    public <S> Outcome<?> checkCredentials(GatewayAccount<S> account) {
        return call(
                account,
                account.provider().inquiries(),
                "inquiries",
                (plugin, with) -> plugin.checkCredentials(with).map(done -> true));
    }

    public <S> Outcome<Checkouts.Checkout> open(GatewayAccount<S> account, Checkouts.Request request) {
        return call(account, account.provider().checkouts(), "checkouts", (plugin, with) -> plugin.open(with, request));
    }

    public <S> Outcome<Inquiries.Answer> ask(GatewayAccount<S> account, Inquiries.Question question) {
        return ask(account, question, answer -> answer);
    }

    /** The answer counts against the memory budget until it has been stored. */
    public <S, T> Outcome<T> ask(
            GatewayAccount<S> account, Inquiries.Question question, Function<Inquiries.Answer, T> store) {
        try (AnswerBudget.Share share = budget.share()) {
            return call(
                            account,
                            account.provider().inquiries(),
                            "inquiries",
                            paced(account),
                            share,
                            (plugin, with) -> plugin.ask(with, question))
                    .map(store);
        }
    }

    /** A refund waits for the rate limit before its deadline is set, or a long queue would make each one miss it. */
    boolean awaitSlotForRefund(GatewayAccount<?> account) {
        return pacing.awaitSlot(account);
    }

    /** No request starts at or after the deadline. The caller has waited for its slot. */
    <S> Outcome<Refunds.Receipt> refund(GatewayAccount<S> account, Refunds.Request request, Instant deadline) {
        return call(
                account,
                account.provider().refunds(),
                "refunds",
                () -> holdBackUnless(clock.instant().isBefore(deadline), "the host was too slow to send it"),
                (plugin, with) -> plugin.refund(with, request));
    }

    public <S> Outcome<Boolean> cancel(GatewayAccount<S> account, CheckoutKey checkout) {
        return call(
                account,
                account.provider().cancellations(),
                "cancellations",
                (plugin, with) -> plugin.cancel(with, checkout).map(done -> true));
    }

    public <S> Outcome<Reports.Page> report(GatewayAccount<S> account, Reports.Request request) {
        return call(account, account.provider().reports(), "reports", (plugin, with) -> plugin.page(with, request));
    }

    private <S, A, T> Outcome<T> call(
            GatewayAccount<S> account, Optional<A> ability, String name, BiFunction<A, Account<S>, Outcome<T>> call) {
        return call(account, ability, name, paced(account), call);
    }

    private Runnable paced(GatewayAccount<?> account) {
        return () -> holdBackUnless(pacing.awaitSlot(account), "the host is stopping");
    }

    private <S, A, T> Outcome<T> call(
            GatewayAccount<S> account,
            Optional<A> ability,
            String name,
            Runnable beforeEachRequest,
            BiFunction<A, Account<S>, Outcome<T>> call) {
        try (AnswerBudget.Share share = budget.share()) {
            return call(account, ability, name, beforeEachRequest, share, call);
        }
    }

    private <S, A, T> Outcome<T> call(
            GatewayAccount<S> account,
            Optional<A> ability,
            String name,
            Runnable beforeEachRequest,
            AnswerBudget.Share share,
            BiFunction<A, Account<S>, Outcome<T>> call) {
        Database.requireNoConnection();
        if (account.registration().isHeld()) {
            return new Outcome.TryLater<>("the account is held back until its keys are confirmed", null);
        }
        if (ability.isEmpty()) {
            return new Outcome.Refused<>("the " + account.providerId() + " plugin makes no " + name);
        }
        AtomicInteger mayHaveLeft = new AtomicInteger();
        AtomicBoolean over = new AtomicBoolean();
        Http guarded = request -> {
            beforeEachRequest.run();
            mayHaveLeft.incrementAndGet();
            // A plugin that wakes up late must not move money after a person has settled the matter.
            holdBackUnless(!over.get(), "the call is over");
            try {
                return share.send(account.http(), request);
            } catch (Http.NoAnswer e) {
                mayHaveLeft.addAndGet(e.mayHaveLeft() ? 0 : -1);
                throw e;
            }
        };
        Outcome<T> outcome;
        try {
            Account<S> with = new Account<>(account.settings(), guarded, clock);
            outcome = masked(account.inTime(() -> call.apply(ability.get(), with)), account.masker());
        } catch (Throwable e) {
            over.set(true);
            boolean hung =
                    e instanceof TimeLimit.Abandoned && !Thread.currentThread().isInterrupted();
            outcome = hung || mayHaveLeft.get() > 0
                    ? new Outcome.Unknown<>(account.describe(e))
                    : new Outcome.TryLater<>(account.describe(e), null);
        }
        meters.called(account.providerId(), name, outcome);
        if (outcome instanceof Outcome.Done) {
            account.registration().worked();
        }
        if (isUnauthorized(outcome)) {
            String summary = account.providerId() + " refuses the account's credentials: " + reasonOf(outcome);
            report.accept(
                    account.merchant(),
                    new Incident(Case.Kind.CREDENTIALS_REFUSED, Integer.toString(account.id()), summary));
        }
        return outcome;
    }

    private static boolean isUnauthorized(Outcome<?> outcome) {
        return outcome instanceof Outcome.Refused<?> refused
                ? refused.unauthorized()
                : outcome instanceof Outcome.TryLater<?> later && later.unauthorized();
    }

    private static void holdBackUnless(boolean mayLeave, String otherwise) {
        if (!mayLeave) {
            throw new Http.NoAnswer(otherwise, false);
        }
    }

    private static <T> Outcome<T> masked(Outcome<T> outcome, Masker masker) {
        if (outcome instanceof Outcome.Done) {
            return outcome;
        }
        String reason = masker.excerpt(reasonOf(outcome));
        if (outcome instanceof Outcome.TryLater<T> later) {
            return new Outcome.TryLater<>(reason, later.retryAfter(), later.unauthorized());
        }
        return outcome instanceof Outcome.Refused
                ? new Outcome.Refused<>(reason, isUnauthorized(outcome))
                : new Outcome.Unknown<>(reason);
    }

    /** Why a call was not done. */
    public static String reasonOf(Outcome<?> outcome) {
        if (outcome instanceof Outcome.Refused<?> refused) {
            return refused.reason();
        }
        return outcome instanceof Outcome.TryLater<?> later ? later.reason() : ((Outcome.Unknown<?>) outcome).reason();
    }
}
