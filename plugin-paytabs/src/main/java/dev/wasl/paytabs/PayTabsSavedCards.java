package dev.wasl.paytabs;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A charge names the token and the payment that saved it, so Wasl's token is {@code tran_ref/token}. PayTabs has no
 * idempotency key, so the resend window stays zero.
 */
final class PayTabsSavedCards implements SavedCards<PayTabsSettings> {
    @Override
    public void checkToken(PayTabsSettings settings, Secret token) {
        if (!token.reveal().matches("[A-Za-z][A-Za-z0-9]+/(?![\\d-]{12,23}$)[\\w-]+")) {
            throw new InvalidField(
                    "token", "must be the tran_ref of the payment that saved the card, a slash, and its token");
        }
    }

    @Override
    public void check(PayTabsSettings settings, Checkouts.Purchase purchase) {
        new PayTabsCheckouts().offer(settings, purchase);
    }

    @Override
    public Outcome<Inquiries.Answer> charge(Account<PayTabsSettings> account, Request request) {
        Checkouts.Purchase purchase = request.purchase();
        Map<String, Object> fields = Json.object(
                "tran_class", "recurring",
                "tran_ref", request.token().reveal().replaceFirst("/.*", ""),
                "token", ownPart(request.token()),
                "callback", request.noticeUrl().toString());
        return masking(
                        request.token(),
                        new Api(account)
                                .request(
                                        purchase.hold() ? "auth" : "sale",
                                        request.reference(),
                                        purchase.title(128),
                                        purchase.amount(),
                                        fields))
                .map(json -> PayTabsTransaction.of(json, account.settings()))
                .map(made -> new Inquiries.Answer(
                        List.of(Finding.of(List.of(request.reference(), made.id()), factsOf(made))),
                        Api.redact(Json.parse(made.json().without("redirect_url")))));
    }

    /** A page in place of a result means that the payer is needed. Nobody is given its address, so it lapses unpaid. */
    private static List<Fact> factsOf(PayTabsTransaction made) {
        return made.json().get("redirect_url").isValue() && !made.hasStatus("A", "H")
                ? List.of(new Fact.FinalDecline(made.id(), Fact.Advice.AUTHENTICATE, null))
                : made.recurringFacts();
    }

    @Override
    public boolean savesAtCheckout(PayTabsSettings settings) {
        return true;
    }

    @Override
    public Outcome<Optional<Card>> find(Account<PayTabsSettings> account, CheckoutKey checkout, String transaction) {
        return new Api(account)
                .queryTransaction(transaction)
                .map(found -> found.flatMap(paid -> paid.get("token")
                        .optionalText()
                        .filter(token -> !token.isBlank())
                        .map(token -> card(new Secret(transaction + "/" + token), paid.get("payment_info")))));
    }

    private static Card card(Secret token, Json info) {

        return new Card(
                token,
                info.first("card_scheme", "payment_method").textOrNull(),
                info.get("payment_description").optionalText().orElse("").replaceFirst(".*(.{4})", "$1"),
                Card.expiry(info.get("expiryYear"), info.get("expiryMonth")));
    }

    @Override
    public Outcome<?> delete(Account<PayTabsSettings> account, Secret token) {
        return masking(token, new Api(account).deleteToken(ownPart(token)));
    }

    private static String ownPart(Secret token) {
        return token.reveal().replaceFirst(".*/", "");
    }

    /** The host masks the whole token, and PayTabs could quote its own part. */
    private static <T> Outcome<T> masking(Secret token, Outcome<T> outcome) {
        String own = ownPart(token);
        if (outcome instanceof Outcome.Refused<T> refused) {
            return new Outcome.Refused<>(refused.reason().replace(own, Secret.MASK), refused.unauthorized());
        }
        return outcome instanceof Outcome.Unknown<T> unknown
                ? new Outcome.Unknown<>(unknown.reason().replace(own, Secret.MASK))
                : outcome;
    }
}
