package dev.wasl.server.certify;

import dev.wasl.core.connections.OpenConnection;
import dev.wasl.core.merchants.Dialer;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.SavedCards;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A run for a plugin with a connector and reversals. It needs no payer and records nothing, since its frames hold the token. */
record LinkCertification(TestPurchase purchase, Terminal terminal, Clock clock) {

    /** @param gateway the client, or the simulated gateway */
    <S, G extends Http & Dialer> Verdict run(AccountSettings<S> account, G gateway, SavedCards.Card card) {
        Provider<S> provider = account.provider();
        SavedCards<S> cards = provider.savedCards()
                .orElseThrow(() -> new ConfigError("the plugin charges no tokens, so there is nothing to try"));
        try {
            cards.checkToken(account.settings(), card.token());
        } catch (InvalidField e) {
            throw new ConfigError("--" + e.getMessage());
        }
        Checkouts.Purchase offered = purchase.acceptedBy(each -> cards.check(account.settings(), each));
        Consumer<String> say = line ->
                terminal.say(account.masker().excerpt(line.replace(card.token().reveal(), Secret.MASK)));
        List<Result> results = new ArrayList<>();
        try (OpenConnection<S> open = OpenConnection.standalone(
                provider.connector().orElseThrow(), account.settings(), account.guard(), gateway, clock, say)) {
            Account<S> connected = new Account<>(account.settings(), gateway, clock).with(open.connection());
            new LinkSteps<>(provider, connected, card, offered).all().forEach((name, step) -> {
                Result result = results.isEmpty() || results.get(0).isHeld()
                        ? attempt(step)
                        : Result.notTried("it needs a connection");
                results.add(result);
                say.accept(result.row(name));
            });
        }
        terminal.say("");
        terminal.say(Result.tally(results));
        terminal.say(
                "These are the gateway's answers. Compare its own records: only the captured part of one hold should stand.");
        return Result.overall(results);
    }

    private static Result attempt(Supplier<Result> step) {
        try {
            return step.get();
        } catch (Http.NoAnswer e) {
            return Result.notTried("the gateway did not answer: " + e.getMessage());
        } catch (RuntimeException e) {
            return Result.differs("the plugin failed with " + e.getClass().getName());
        }
    }
}
