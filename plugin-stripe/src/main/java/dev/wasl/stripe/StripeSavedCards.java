package dev.wasl.stripe;

import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A token is {@code cus_…/pm_…}. An imported one may leave out the Customer, which is then looked up. */
final class StripeSavedCards implements SavedCards<StripeSettings> {
    /** In the metadata of a PaymentIntent that nobody is there to try again. */
    static final String OFF_SESSION_KEY = "wasl_off_session";

    private static final String[] FINAL_CODES = """
        card_not_supported currency_not_supported expired_card fraudulent incorrect_number invalid_account lost_card
        pickup_card restricted_card revocation_of_all_authorizations revocation_of_authorization stolen_card
        stop_payment_order transaction_not_allowed""".split("\\s");

    @Override
    public void checkToken(StripeSettings settings, Secret token) {
        if (!token.reveal().matches("(cus_[\\w-]+/)?pm_[\\w-]+")) {
            throw new InvalidField("token", "must be a PaymentMethod's id, as pm_… or as cus_…/pm_…");
        }
    }

    @Override
    public void check(StripeSettings settings, Checkouts.Purchase purchase) {
        new StripeCheckouts().offer(settings, purchase);
    }

    @Override
    public Outcome<Inquiries.Answer> charge(Account<StripeSettings> account, Request request) {
        Api api = new Api(account);
        Checkouts.Purchase purchase = request.purchase();
        // A resend must have the same bytes, so nothing here may depend on the time.
        return customerOf(api, request.token())
                .then(customer -> answer(
                        request.reference(),
                        api.post(
                                "/v1/payment_intents",
                                request.reference(),
                                Json.object(
                                        "amount",
                                        Amounts.write(purchase.amount()),
                                        "currency",
                                        Amounts.code(purchase.amount()),
                                        "customer",
                                        customer,
                                        "payment_method",
                                        methodOf(request.token()),
                                        "off_session",
                                        true,
                                        "confirm",
                                        true,
                                        "capture_method",
                                        purchase.hold() ? "manual" : null,
                                        "metadata[" + Resources.REFERENCE_KEY + "]",
                                        request.reference(),
                                        "metadata[" + OFF_SESSION_KEY + "]",
                                        true,
                                        "expand[]",
                                        "latest_charge"))));
    }

    /** The look-up moves no money, so its silence is worth another try. */
    private static Outcome<String> customerOf(Api api, Secret token) {
        if (token.reveal().contains("/")) {
            return new Outcome.Done<>(token.reveal().replaceFirst("/.*", ""));
        }
        Outcome<Json> method;
        try {
            method = Api.outcome(api.get(pathOf(token), Map.of()));
        } catch (Http.NoAnswer e) {
            method = new Outcome.Unknown<>(String.valueOf(e.getMessage()));
        }
        return method instanceof Outcome.Unknown<Json> unknown
                ? new Outcome.TryLater<>(unknown.reason(), null)
                : method.then(found -> Resources.id(found.get("customer"))
                        .<Outcome<String>>map(Outcome.Done::new)
                        .orElseGet(() -> new Outcome.Refused<>("the PaymentMethod belongs to no Customer")));
    }

    private static Outcome<Inquiries.Answer> answer(String reference, Http.Response raw) {
        // Stripe checks the key before it looks for an earlier request, so this says nothing of one that was lost.
        if (raw.status() == 401 || raw.status() == 403) {
            return new Outcome.TryLater<>(
                    "HTTP " + raw.status() + ": Stripe refuses secret_key for charges", null, true);
        }
        Http.Response response = masked(raw);
        Json error = Client.body(response).get("error");
        if (response.status() == 402 && error.get("type").is("card_error")) {
            String id = Resources.id(error.get("payment_intent")).orElse(reference);
            return new Outcome.Done<>(new Inquiries.Answer(
                    List.of(Finding.of(List.of(reference, id), List.of(decline(id, error)))), response.body()));
        }
        return Api.outcome(response)
                .map(intent -> new Inquiries.Answer(
                        List.of(Finding.of(Resources.references(intent), Resources.intent(intent, null))),
                        response.body()));
    }

    private static Http.Response masked(Http.Response response) {
        byte[] body = CardTokens.mask(response.body());
        return new Http.Response(
                response.status(), response.headers(), ClientSecrets.mask(body).orElse(body));
    }

    static Fact decline(String id, Json error) {
        Json code = error.first("decline_code", "code");
        Json advice = error.get("advice_code");
        if (code.is("authentication_required") || error.get("code").is("authentication_required")) {
            return new Fact.FinalDecline(id, Fact.Advice.AUTHENTICATE, code.textOrNull());
        }
        boolean stop = advice.is("do_not_try_again", "confirm_card_data") || code.is(FINAL_CODES);
        return new Fact.FinalDecline(
                id, stop ? Fact.Advice.DO_NOT_TRY_AGAIN : Fact.Advice.TRY_AGAIN_LATER, code.textOrNull());
    }

    @Override
    public Duration resendWindow() {
        return Api.RESEND_WINDOW;
    }

    @Override
    public boolean savesAtCheckout(StripeSettings settings) {
        return true;
    }

    @Override
    public Outcome<Optional<Card>> find(Account<StripeSettings> account, CheckoutKey checkout, String transaction) {
        Api api = new Api(account);
        return Api.outcome(api.get(Api.pathOf(transaction), Map.of())).then(intent -> {
            Optional<Secret> token = Resources.id(intent.get("customer"))
                    .flatMap(customer ->
                            Resources.id(intent.get("payment_method")).map(id -> new Secret(customer + "/" + id)));
            if (token.isEmpty()) {
                return new Outcome.Done<>(Optional.empty());
            }
            Http.Response response = api.get(pathOf(token.get()), Map.of());
            return Api.outcome(response.status() == 200 ? response : masked(response))
                    .map(method -> Optional.of(card(token.get(), method)));
        });
    }

    private static Card card(Secret token, Json method) {
        Json card = method.get("card");
        YearMonth expires = Card.expiry(card.get("exp_year"), card.get("exp_month"));
        return new Card(
                token,
                method.first("card.brand", "type").textOrNull(),
                card.get("last4").textOrNull(),
                expires);
    }

    /** Stripe refuses to detach a PaymentMethod twice. */
    @Override
    public Outcome<?> delete(Account<StripeSettings> account, Secret token) {
        Http.Response response = masked(new Api(account).post(pathOf(token) + "/detach"));
        boolean gone = Api.isMissing(response)
                || (response.status() == 400 && response.text().contains("not attached"));
        return gone ? new Outcome.Done<>(true) : Api.outcome(response);
    }

    private static String methodOf(Secret token) {
        return token.reveal().replaceFirst(".*/", "");
    }

    private static String pathOf(Secret token) {
        return "/v1/payment_methods/" + Form.escape(methodOf(token));
    }
}
