package dev.wasl.iso8583;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Purchases and authorisations. A charge's id is its retrieval reference, as on the bank's statements. */
final class Iso8583Charges implements SavedCards<Iso8583Settings> {
    @Override
    public void checkToken(Iso8583Settings settings, Secret token) {
        if (!isToken(settings, token)) {
            throw new InvalidField(
                    "token",
                    "must be 12 to 19 digits that start with one of the account's token_prefixes; Wasl takes no card numbers");
        }
    }

    @Override
    public void check(Iso8583Settings settings, Checkouts.Purchase purchase) {
        if (purchase.amount().currency().getNumericCode() <= 0) {
            throw new InvalidField("currency", "has no ISO 4217 number");
        }
    }

    @Override
    public Outcome<Inquiries.Answer> charge(Account<Iso8583Settings> account, Request request) {
        return startCharge(account, request).join();
    }

    @Override
    public CompletableFuture<Outcome<Inquiries.Answer>> startCharge(Account<Iso8583Settings> account, Request request) {
        if (!isToken(account.settings(), request.token())) {
            return CompletableFuture.completedFuture(
                    new Outcome.Refused<>("the token is no longer within token_prefixes"));
        }
        Call call = new Call(account);
        Checkouts.Purchase purchase = request.purchase();
        return call.ask(call.request(purchase.hold() ? Operation.AUTHORIZATION : Operation.PURCHASE, purchase.amount()))
                .thenApply(outcome -> outcome.map(answer -> Call.showing(
                        answer,
                        List.of(request.reference(), call.trace().reference()),
                        fact(account.settings(), call.trace(), purchase, answer))));
    }

    private static Fact fact(Iso8583Settings settings, Trace trace, Checkouts.Purchase purchase, Message answer) {
        ResponseCode code = ResponseCode.of(answer);
        if (!code.approves()) {
            return new Fact.FinalDecline(trace.reference(), code.advice().orElseThrow(), code.value());
        }
        return purchase.hold()
                ? new Fact.Authorized(
                        HoldId.of(trace, answer).text(),
                        purchase.amount(),
                        Fact.HoldStatus.OPEN,
                        trace.at(),
                        trace.at().plus(settings.holdLength()))
                : new Fact.Charged(trace.reference(), purchase.amount(), trace.at(), Checkouts.Way.CARD, null);
    }

    private static boolean isToken(Iso8583Settings settings, Secret token) {
        return token.reveal().matches("\\d{12,19}")
                && settings.tokenPrefixes().stream().anyMatch(token.reveal()::startsWith);
    }
}
