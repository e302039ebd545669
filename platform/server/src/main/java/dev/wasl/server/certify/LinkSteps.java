package dev.wasl.server.certify;

import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Connection;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps for a plugin that charges tokens over a connection. Its gateway cannot be asked, so a step holds on the
 * gateway's answer alone, and a request that has none is reversed, as a host would.
 */
final class LinkSteps<S> {
    private static final URI NO_NOTICES = URI.create("http://127.0.0.1:9/");

    /** A request that the gateway answered, as those that follow it name it. */
    private record Made(CheckoutKey key, Dispatch.Original original, Outcome<Inquiries.Answer> outcome) {
        <F extends Fact> Optional<F> fact(Class<F> type) {
            return outcome instanceof Outcome.Done<Inquiries.Answer> done
                    ? done.value().findings().stream()
                            .flatMap(finding -> finding.facts().stream())
                            .filter(type::isInstance)
                            .map(type::cast)
                            .findFirst()
                    : Optional.empty();
        }
    }

    private final Provider<S> provider;
    private final Account<S> account;
    private final SavedCards.Card card;
    private final Checkouts.Purchase purchase;
    private final Money price;
    private final IdGenerator ids;

    LinkSteps(Provider<S> provider, Account<S> account, SavedCards.Card card, Checkouts.Purchase purchase) {
        this.provider = provider;
        this.account = account;
        this.card = card;
        this.purchase = purchase;
        this.price = purchase.amount();
        this.ids = new IdGenerator(account.clock());
    }

    /** By name, in order. The first must hold for the others to mean anything. */
    Map<String, Supplier<Result>> all() {
        Map<String, Supplier<Result>> steps = new LinkedHashMap<>();
        steps.put("credentials", this::connect);
        steps.put("pay and refund", () -> withMade(false, this::refund));
        steps.put("reversal", () -> withMade(false, this::reverse));
        provider.holds().ifPresent(holds -> {
            steps.put("capture", () -> withMade(true, hold -> capture(holds, hold)));
            steps.put("release", () -> withMade(true, hold -> release(holds, hold)));
        });
        return steps;
    }

    private Result connect() {
        Outcome<?> outcome = account.connection(Connection.class).check();
        return outcome instanceof Outcome.Done
                ? Result.held("the gateway accepts the connection")
                : Result.of("the check", outcome);
    }

    private Result withMade(boolean hold, Function<Made, Result> step) {
        CheckoutKey key = new CheckoutKey(IdGenerator.referenceFor(ids.token()), false, null, true);
        Dispatch dispatch = dispatch(null);
        SavedCards.Request request = new SavedCards.Request(
                key.reference(), purchase.withHold(hold), card.token(), card.expires(), NO_NOTICES);
        Made made = new Made(
                key,
                new Dispatch.Original(hold ? Dispatch.Kind.HOLD : Dispatch.Kind.CHARGE, dispatch.trace()),
                provider.savedCards().orElseThrow().charge(account.with(dispatch), request));
        if (!(made.outcome() instanceof Outcome.Done)) {
            return failure(hold ? "the hold" : "the charge", made.outcome(), made.original(), price);
        }
        return made.fact(Fact.FinalDecline.class)
                .map(decline -> Result.notTried("the token was declined with " + decline.code()))
                .orElseGet(() -> step.apply(made));
    }

    private Result refund(Made paid) {
        Refunds<S> refunds = provider.refunds().orElse(null);
        String charge = paid.fact(Fact.Charged.class).orElseThrow().id();
        if (refunds == null) {
            return Result.held(price + " was charged as " + charge);
        }
        Money part = TestPurchase.partOf(price);
        for (Money amount : List.of(part, price.withMinor(price.minor() - part.minor()))) {
            Dispatch dispatch = dispatch(paid.original());
            Outcome<?> outcome = refunds.refund(
                    account.with(dispatch),
                    new Refunds.Request(ids.next("ref"), charge, amount, paid.key(), null, price));
            if (!(outcome instanceof Outcome.Done)) {
                return failure(
                        "the refund of " + amount,
                        outcome,
                        new Dispatch.Original(Dispatch.Kind.REFUND, dispatch.trace()),
                        amount);
            }
        }
        return Result.held(price + " was charged as " + charge + ", and refunded in two parts");
    }

    private Result reverse(Made paid) {
        Dispatch dispatch = dispatch(paid.original());
        Outcome<Reversals.Result> first = reversals().reverse(account.with(dispatch), price);
        if (!(first instanceof Outcome.Done<Reversals.Result> done)) {
            return Result.of("the reversal", first);
        } else if (done.value() != Reversals.Result.REVERSED) {
            return Result.differs("the gateway did not find the charge, so an unanswered one would stay debited");
        }
        return repeated(
                "the reversal", reversals().reverse(account.with(dispatch.asRepeat()), price), "a charge was reversed");
    }

    private Result capture(Holds<S> holds, Made hold) {
        Dispatch dispatch = dispatch(hold.original());
        Holds.Request request = about(hold, TestPurchase.partOf(price));
        Outcome<?> first = holds.capture(account.with(dispatch), request);
        String shown = request.amount() + " of a hold was captured";
        if (!(first instanceof Outcome.Done)) {
            return Result.of("the capture", first);
        }
        return holds.resendWindow().isZero()
                ? Result.held(shown)
                : repeated("the capture", holds.capture(account.with(dispatch.asRepeat()), request), shown);
    }

    private Result release(Holds<S> holds, Made hold) {
        Dispatch dispatch = dispatch(hold.original());
        Holds.Request request = about(hold, price);
        Outcome<?> first = holds.release(account.with(dispatch), request);
        return first instanceof Outcome.Done
                ? repeated(
                        "the release", holds.release(account.with(dispatch.asRepeat()), request), "a hold was released")
                : Result.of("the release", first);
    }

    private Holds.Request about(Made hold, Money amount) {
        return new Holds.Request(
                ids.next("cap"),
                hold.fact(Fact.Authorized.class).orElseThrow().id(),
                amount,
                price,
                hold.key(),
                NO_NOTICES);
    }

    private static Result repeated(String what, Outcome<?> again, String shown) {
        return again instanceof Outcome.Done
                ? Result.held(shown + ", and the repeat was acknowledged")
                : Result.of("the repeat of " + what, again);
    }

    private Result failure(String what, Outcome<?> outcome, Dispatch.Original request, Money amount) {
        if (!(outcome instanceof Outcome.Unknown)) {
            return Result.of(what, outcome);
        }
        boolean reversed = reversals().reverse(account.with(dispatch(request)), amount) instanceof Outcome.Done;
        return Result.differs(Result.of(what, outcome).detail()
                + (reversed ? "; it was reversed" : "; ask the gateway to undo " + request.trace()));
    }

    private Dispatch dispatch(Dispatch.@Nullable Original original) {
        Outcome<String> trace = reversals().trace(account);
        if (!(trace instanceof Outcome.Done<String> done)) {
            throw new Http.NoAnswer(GatewayCalls.reasonOf(trace), false);
        }
        return new Dispatch(done.value(), false, original, card.token(), card.expires(), late -> {});
    }

    private Reversals<S> reversals() {
        return provider.reversals().orElseThrow();
    }
}
