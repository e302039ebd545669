package dev.wasl.paymob;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Charges through a MOTO integration. Nothing says that paying a key twice charges once, so Wasl never resends. */
final class PaymobSavedCards implements SavedCards<PaymobSettings> {
    /** Paymob's own filler for a billing field that the merchant does not have. */
    private static final String MISSING = "NA";

    private static final Duration KEY_LIFETIME = Duration.ofMinutes(10);

    @Override
    public void checkToken(PaymobSettings settings, Secret token) {
        requireMoto(settings, "provider");
        if (!token.reveal().matches("(?=.*[A-Za-z])[A-Za-z0-9-]{20,}")) {
            throw new InvalidField("token", "must be a card token of Paymob's, which has about 56 hex digits");
        }
    }

    @Override
    public void check(PaymobSettings settings, Checkouts.Purchase purchase) {
        requireMoto(settings, "payment_method");
        if (purchase.hold()) {
            throw new InvalidField("capture", "must be automatic, because Paymob documents no hold on a saved card");
        }
        PaymobCheckouts.checkAmount(settings, purchase);
    }

    static String requireMoto(PaymobSettings settings, String field) {
        return Optional.ofNullable(settings.motoIntegration())
                .orElseThrow(
                        () -> new InvalidField(field, "needs the Paymob account's moto_integration, for saved cards"));
    }

    @Override
    public Outcome<Inquiries.Answer> charge(Account<PaymobSettings> account, Request request) {
        return intend(account, request).then(key -> pay(account, request, key));
    }

    private record PaymentKey(String order, String key) {}

    /** It moves no money. Paymob takes a reference once, so if it may have taken this one, the charge ends here. */
    private static Outcome<PaymentKey> intend(Account<PaymobSettings> account, Request request) {
        if (account.settings().motoIntegration() == null) {
            return new Outcome.Refused<>("the account no longer has a moto_integration");
        }
        Checkouts.Customer payer = request.purchase().customer();
        Checkouts.Purchase purchase = request.purchase()
                .withCustomer(new Checkouts.Customer(
                        Objects.requireNonNullElse(payer.name(), MISSING),
                        Objects.requireNonNullElse(payer.email(), MISSING),
                        Objects.requireNonNullElse(payer.phone(), MISSING)));
        Map<String, Object> intention = PaymobCheckouts.intention(
                request.reference(),
                purchase,
                List.of(Long.valueOf(account.settings().motoIntegration())),
                KEY_LIFETIME,
                request.noticeUrl());
        try {
            Outcome<PaymentKey> outcome = PaymobSettings.writer(account)
                    .post("/v1/intention/", intention)
                    .map(made -> new PaymentKey(
                            made.get("intention_order_id").text(),
                            made.get("payment_keys").list().stream()
                                    .findFirst()
                                    .orElseThrow(() -> new Malformed("payment_keys is empty"))
                                    .get("key")
                                    .text()));
            return outcome instanceof Outcome.Unknown<PaymentKey> unknown ? notCharged(unknown.reason()) : outcome;
        } catch (Http.NoAnswer e) {
            if (!e.mayHaveLeft()) {
                throw e;
            }
            return notCharged(e.getMessage());
        } catch (Malformed e) {
            return notCharged(e.getMessage());
        }
    }

    private static Outcome<Inquiries.Answer> pay(Account<PaymobSettings> account, Request request, PaymentKey key) {
        Object body = Json.object(
                "source",
                Json.object("identifier", request.token().reveal(), "subtype", "TOKEN"),
                "payment_token",
                key.key());
        Outcome<Json> outcome;
        try {
            outcome = Client.of(account, account.settings().baseUrl()).post("/api/acceptance/payments/pay", body);
        } catch (Http.NoAnswer e) {
            if (e.mayHaveLeft()) {
                throw e;
            }
            return notCharged(e.getMessage());
        }
        if (outcome instanceof Outcome.TryLater<Json> later) {
            return notCharged(later.reason());
        }
        // The transaction comes bare, wrapped as a callback is, or flat, with its order as a number.
        return outcome.map(answer -> new PaymobTransaction(answer.get("obj").isObject() ? answer.get("obj") : answer))
                .map(made -> new Inquiries.Answer(
                        List.of(Finding.of(
                                List.of(request.reference(), key.order()),
                                made.cardCharge(account.settings()).stream().toList())),
                        PaymobInquiries.evidence(made, account.settings())));
    }

    private static <T> Outcome<T> notCharged(@Nullable String why) {
        return new Outcome.Refused<>("the card was not charged, and can be tried again: " + why);
    }

    @Override
    public boolean savesAtCheckout(PaymobSettings settings) {
        return true;
    }

    /** An order lists every card that its payer tried and saved, so the one that paid is told by its last digits. */
    @Override
    public Outcome<Optional<Card>> find(Account<PaymobSettings> account, CheckoutKey checkout, String transaction) {
        TransactionApi api = new TransactionApi(account);
        return api.byId(transaction)
                .then(found -> found.map(paid -> api.cardTokens(paid.orderId())
                                .map(tokens -> tokens.stream()
                                        .map(PaymobSavedCards::card)
                                        .filter(card ->
                                                paid.text("source_data.pan").equals(card.lastFour()))
                                        .reduce((earlier, later) -> later)))
                        .orElseGet(() -> new Outcome.Done<>(Optional.empty())));
    }

    private static Card card(Json token) {
        YearMonth expires = Card.expiry(token.get("expiry_year"), token.get("expiry_month"));
        return new Card(
                token.get("token").secret(),
                token.get("card_subtype").textOrNull(),
                token.get("masked_pan").text().replaceFirst(".*(.{4})", "$1"),
                expires);
    }
}
