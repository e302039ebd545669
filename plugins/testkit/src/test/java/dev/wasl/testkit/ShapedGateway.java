package dev.wasl.testkit;

import static dev.wasl.testkit.Trait.ACCESS_TOKEN_IN_INQUIRIES;
import static dev.wasl.testkit.Trait.APPROVED_IS_PAID;
import static dev.wasl.testkit.Trait.AUTHORIZED_IS_PAID;
import static dev.wasl.testkit.Trait.A_504_IS_TRY_LATER;
import static dev.wasl.testkit.Trait.BELIEVES_ANY_404;
import static dev.wasl.testkit.Trait.CALLS_AN_UNLISTED_URL;
import static dev.wasl.testkit.Trait.CARD_TOKEN_IN_CONFIRMATIONS;
import static dev.wasl.testkit.Trait.CARD_TOKEN_IN_INQUIRIES;
import static dev.wasl.testkit.Trait.CARD_TOKEN_IN_REASONS;
import static dev.wasl.testkit.Trait.CARD_TOKEN_IN_UNREADABLE_NOTICES;
import static dev.wasl.testkit.Trait.CONFIRMS;
import static dev.wasl.testkit.Trait.DECLINE_IS_NOT_FINAL;
import static dev.wasl.testkit.Trait.ECHOES_THE_QUESTION;
import static dev.wasl.testkit.Trait.EMAIL_IN_THE_STORED_FORM;
import static dev.wasl.testkit.Trait.FAILED_REFUND_SUCCEEDED;
import static dev.wasl.testkit.Trait.FORM_POST;
import static dev.wasl.testkit.Trait.KEY_IN_THE_FORM;
import static dev.wasl.testkit.Trait.LAUNCH;
import static dev.wasl.testkit.Trait.LEADS;
import static dev.wasl.testkit.Trait.LISTED_REFUNDS_ALL_SUCCEEDED;
import static dev.wasl.testkit.Trait.NEEDS_THE_GATEWAY_ID;
import static dev.wasl.testkit.Trait.NO_NOTICES;
import static dev.wasl.testkit.Trait.OTHER_TOKEN_IN_INQUIRIES;
import static dev.wasl.testkit.Trait.OUTAGE_IS_FORGERY;
import static dev.wasl.testkit.Trait.PENDING_CONFIRMATION_IS_CHARGED;
import static dev.wasl.testkit.Trait.PENDING_REFUND_SUCCEEDED;
import static dev.wasl.testkit.Trait.SECRET_DESCRIBED_AS_TEXT;
import static dev.wasl.testkit.Trait.SETTING_NOT_DESCRIBED;
import static dev.wasl.testkit.Trait.TIMED_OUT_CONFIRMATION_IS_LOST;
import static dev.wasl.testkit.Trait.TIMED_OUT_REFUND_IS_REFUSED;
import static dev.wasl.testkit.Trait.TWO_DECIMALS_FOR_DINARS;
import static dev.wasl.testkit.Trait.TWO_DECIMALS_FOR_YEN;
import static dev.wasl.testkit.Trait.TWO_DECIMALS_IN_CONFIRMATIONS;
import static dev.wasl.testkit.Trait.TWO_DECIMALS_IN_REFUNDS;
import static dev.wasl.testkit.Trait.UNKNOWN_STATUS_IS_DECLINED;
import static dev.wasl.testkit.Trait.UNKNOWN_STATUS_IS_PAID;
import static dev.wasl.testkit.Trait.VERIFIER;
import static dev.wasl.testkit.Trait.WIDGET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.AccessToken;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A plugin for a JSON gateway with access tokens and a key whose prefix it checks. Its traits give it any shape or mistake. */
public final class ShapedGateway
        implements Provider<ShapedGateway.Keys>,
                Checkouts<ShapedGateway.Keys>,
                Inquiries<ShapedGateway.Keys>,
                Verifier<ShapedGateway.Keys> {
    record Keys(String baseUrl, Secret key, AccessToken token) {}

    private final Set<Trait> traits;

    public ShapedGateway() {
        this(Set.of());
    }

    ShapedGateway(Set<Trait> traits) {
        this.traits = traits;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    @Override
    public String id() {
        return "shaped";
    }

    @Override
    public Keys settings(Settings settings) {
        Secret key = has(NO_NOTICES) || has(VERIFIER)
                ? settings.secret("key")
                : settings.signingSecrets("key").get(0);
        if (!key.reveal().startsWith("sk_test_")) {
            throw new InvalidField("key", "must start with sk_test_");
        }
        if (has(SETTING_NOT_DESCRIBED)) {
            settings.optionalText("region");
        }
        return new Keys(settings.baseUrl("https://gateway.example"), key, new AccessToken());
    }

    @Override
    public List<Setting> describeSettings() {
        return List.of(
                Setting.of("key", has(SECRET_DESCRIBED_AS_TEXT) ? Setting.Kind.TEXT : Setting.Kind.SECRET, "The key."));
    }

    @Override
    public boolean sendsNotices() {
        return !has(NO_NOTICES);
    }

    @Override
    public Signature signature(Notice notice) {
        assertThat(has(VERIFIER))
                .as("a call for the signature of a plugin with a verifier")
                .isFalse();
        return Signature.hmac("HmacSHA256", notice.body(), List.of(notice.header("signature")));
    }

    @Override
    public Optional<Verifier<Keys>> verifier() {
        return has(VERIFIER) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public List<String> allowedUrls(Keys keys) {
        return has(CALLS_AN_UNLISTED_URL) ? List.of() : List.of(keys.baseUrl() + "/token", keys.baseUrl() + "/verify");
    }

    @Override
    public Outcome<Result> verify(Account<Keys> account, Notice notice) {
        String body = new String(notice.body(), UTF_8);
        Outcome<Result> result = client(account)
                .post("/verify", Map.of("body", body, "signature", notice.header("signature")))
                .map(answer ->
                        answer.get("genuine").flag() ? new Genuine(body, true) : new Forged("the gateway says so"));
        return has(OUTAGE_IS_FORGERY) && !(result instanceof Outcome.Done)
                ? new Outcome.Done<>(new Forged("no answer"))
                : result;
    }

    @Override
    public Reading read(Notice notice, Keys keys) {
        Json order = notice.json();
        try {
            Finding finding = has(LEADS)
                    ? Finding.of(List.of(order.get("id").text()), facts(order))
                            .withLead(order.get("reference").text())
                    : finding(order);
            return Reading.of(finding).storing(redact(order));
        } catch (Malformed e) {
            throw has(CARD_TOKEN_IN_UNREADABLE_NOTICES) ? e : e.storing(redact(order));
        }
    }

    @Override
    public Optional<Checkouts<Keys>> checkouts() {
        return Optional.of(this);
    }

    @Override
    public Offer offer(Keys keys, Purchase purchase) {
        new PurchaseCheck("Shaped", purchase).currency(List.of("EGP", "JPY", "KWD"));
        return new Offer(null, Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofDays(1));
    }

    @Override
    public Outcome<Checkout> open(Account<Keys> account, Checkouts.Request request) {
        Money amount = request.purchase().amount();
        Map<String, String> order = Map.of(
                "reference",
                request.reference(),
                "amount",
                write(amount, null).toPlainString(),
                "currency",
                amount.currency().toString());
        if (has(FORM_POST)) {
            Action.FormPost form =
                    new Action.FormPost(URI.create(account.settings().baseUrl() + "/form"), order, List.of());
            return new Outcome.Done<>(
                    new Checkout(has(EMAIL_IN_THE_STORED_FORM) ? form.with(email(request)) : form, null, List.of()));
        }
        boolean hold = request.purchase().hold() && !has(Trait.CHARGES_IN_PLACE_OF_A_HOLD);
        return client(account).postForm(hold ? "/holds" : "/orders", order).map(opened -> {
            URI page = URI.create(opened.get("url").text());
            Action redirect = has(LAUNCH) ? new Action.Launch(page) : new Action.Redirect(page);
            return new Checkout(
                    has(WIDGET) ? new Action.Widget(page, null, Map.of(), null, List.of()) : redirect,
                    opened.get("id").text(),
                    List.of());
        });
    }

    @Override
    public Action prepare(Keys keys, Checkouts.Request request, Action stored, Instant now) {
        return stored instanceof Action.FormPost form
                ? form.with(email(request))
                        .with(has(KEY_IN_THE_FORM) ? Map.of("key", keys.key().reveal()) : Map.of())
                : stored;
    }

    @Override
    public Optional<Inquiries<Keys>> inquiries() {
        return Optional.of(this);
    }

    @Override
    public Outcome<Answer> ask(Account<Keys> account, Question question) {
        if (has(NEEDS_THE_GATEWAY_ID) && question.checkout().gatewayId() == null) {
            return new Outcome.Done<>(Answer.nothing());
        }
        Outcome<Optional<Json>> found = client(account)
                .missingWhen((status, body) -> body.get("error").is("no such order"))
                .find("/orders/" + question.checkout().reference());
        if (has(BELIEVES_ANY_404)
                && found instanceof Outcome.Refused<?> refused
                && refused.reason().startsWith("HTTP 404")) {
            return new Outcome.Done<>(Answer.nothing());
        }
        return found.map(order -> order.map(it -> answer(it, question)).orElseGet(Answer::nothing));
    }

    @Override
    public Outcome<?> checkCredentials(Account<Keys> account) {
        return token(account);
    }

    @Override
    public Optional<Confirmations<Keys>> confirmations() {
        return !has(CONFIRMS)
                ? Optional.empty()
                : Optional.of(new Confirmations<>() {
                    @Override
                    public Outcome<Receipt> confirm(Account<Keys> account, Confirmations.Request request) {
                        return client(account)
                                .post(
                                        "/orders/" + request.checkout().reference() + "/confirm",
                                        Map.of("amount", write(request.amount(), TWO_DECIMALS_IN_CONFIRMATIONS)))
                                .map(order -> receipt(order));
                    }

                    @Override
                    public Duration resendWindow() {
                        return Duration.ofHours(1);
                    }
                });
    }

    @Override
    public Optional<Holds<Keys>> holds() {
        return has(Trait.HOLDS) ? Optional.of(new ShapedHolds(this)) : Optional.empty();
    }

    @Override
    public Optional<Refunds<Keys>> refunds() {
        return Optional.of((account, request) -> {
            Outcome<Json> answer = client(account)
                    .post(
                            "/orders/" + request.checkout().reference() + "/refunds",
                            Map.of("amount", write(request.amount(), TWO_DECIMALS_IN_REFUNDS)));
            if (has(A_504_IS_TRY_LATER)
                    && answer instanceof Outcome.Unknown<?> unknown
                    && unknown.reason().startsWith("HTTP 504")) {
                return new Outcome.TryLater<>("timed out", null);
            }
            return answer.then(refund ->
                    has(TIMED_OUT_REFUND_IS_REFUSED) && refund.get("status").is("TIMED_OUT")
                            ? new Outcome.Refused<>("timed out")
                            : new Outcome.Done<>(new Refunds.Receipt(
                                    refundStatus(refund), refund.get("id").text())));
        });
    }

    @Override
    public Optional<Simulator<Keys>> simulator() {
        return Optional.of(new ShapedSimulator(this));
    }

    /** The simulator writes and reads amounts with these two methods, and so shares the plugin's mistakes. */
    BigDecimal write(Money amount, Trait mistake) {
        return BigDecimal.valueOf(amount.minor(), decimals(amount.currency().toString(), mistake));
    }

    Money money(BigDecimal amount, String currency, Trait mistake) {
        return Money.of(amount.movePointRight(decimals(currency, mistake)).longValue(), currency);
    }

    private int decimals(String currency, Trait mistake) {
        int decimals = Money.of(0, currency).currency().getDefaultFractionDigits();
        return (mistake != null && has(mistake)) || has(decimals == 3 ? TWO_DECIMALS_FOR_DINARS : TWO_DECIMALS_FOR_YEN)
                ? 2
                : decimals;
    }

    private Answer answer(Json order, Question question) {
        Finding finding = finding(order);
        if (has(ECHOES_THE_QUESTION) && order.get("status").is("CAPTURED")) {
            finding = Finding.of(
                    finding.references(),
                    List.of(new Fact.Charged(order.get("id").text(), question.amount())));
        }
        return new Answer(
                List.of(finding),
                order.without(
                        has(CARD_TOKEN_IN_INQUIRIES) ? "" : "card",
                        has(OTHER_TOKEN_IN_INQUIRIES) ? "" : "payer_token",
                        has(ACCESS_TOKEN_IN_INQUIRIES) ? "" : "caller"));
    }

    private Confirmations.Receipt receipt(Json order) {
        Json status = order.get("status");
        byte[] evidence = has(CARD_TOKEN_IN_CONFIRMATIONS) ? order.without("payer_token", "caller") : redact(order);
        if (status.is("OPEN") || (has(TIMED_OUT_CONFIRMATION_IS_LOST) && status.is("TIMED_OUT"))) {
            return new Confirmations.Receipt(Confirmations.Status.APPROVAL_LOST, new Answer(List.of(), evidence));
        }
        if (has(PENDING_CONFIRMATION_IS_CHARGED) && status.is("PENDING")) {
            return new Confirmations.Receipt(
                    Confirmations.Status.CHARGED,
                    new Answer(
                            List.of(Finding.of(
                                    order.get("reference").text(),
                                    new Fact.Charged(order.get("id").text(), amount(order, order)))),
                            evidence));
        }
        Confirmations.Status result = status.is("CAPTURED")
                ? Confirmations.Status.CHARGED
                : status.is("PENDING") ? Confirmations.Status.PENDING : Confirmations.Status.DECLINED;
        return new Confirmations.Receipt(result, new Answer(List.of(finding(order)), evidence));
    }

    Finding finding(Json order) {
        return Finding.of(
                List.of(order.get("reference").text(), order.get("id").text()),
                Stream.concat(facts(order).stream(), new ShapedHolds(this).facts(order))
                        .toList());
    }

    private List<Fact> facts(Json order) {
        String id = order.get("id").text();
        return switch (order.get("status").text()) {
            case "OPEN" -> List.of();
            case "CAPTURED" -> paid(order);
            case "AUTHORIZED" -> has(AUTHORIZED_IS_PAID) ? paid(order) : List.of(new Fact.Pending(id));
            case "APPROVED" ->
                has(APPROVED_IS_PAID) ? paid(order) : List.of(new Fact.Approved(id, amount(order, order)));
            case "PENDING" -> List.of(new Fact.Pending(id));
            case "DECLINED" -> List.of(new Fact.Declined(id));
            case "REJECTED" -> List.of(has(DECLINE_IS_NOT_FINAL) ? new Fact.Declined(id) : new Fact.FinalDecline(id));
            case "CLOSED" -> List.of(new Fact.Closed());
            default -> {
                if (has(UNKNOWN_STATUS_IS_PAID)) {
                    yield paid(order);
                }
                if (has(UNKNOWN_STATUS_IS_DECLINED)) {
                    yield List.of(new Fact.Declined(id));
                }
                throw new Malformed("the status is unknown"
                        + (has(CARD_TOKEN_IN_REASONS) ? new String(order.without(), UTF_8) : ""));
            }
        };
    }

    private List<Fact> paid(Json order) {
        String id = order.get("id").text();
        return Stream.<Fact>concat(
                        Stream.of(new Fact.Charged(id, amount(order, order))),
                        order.get("refunds").list().stream()
                                .map(refund -> new Fact.Refunded(
                                        refund.get("id").text(),
                                        id,
                                        amount(refund, order),
                                        has(LISTED_REFUNDS_ALL_SUCCEEDED)
                                                ? Fact.RefundStatus.SUCCEEDED
                                                : refundStatus(refund),
                                        null,
                                        null)))
                .toList();
    }

    private Fact.RefundStatus refundStatus(Json refund) {
        return switch (refund.get("status").text()) {
            case "SUCCEEDED" -> Fact.RefundStatus.SUCCEEDED;
            case "PENDING" -> has(PENDING_REFUND_SUCCEEDED) ? Fact.RefundStatus.SUCCEEDED : Fact.RefundStatus.PENDING;
            case "FAILED" -> has(FAILED_REFUND_SUCCEEDED) ? Fact.RefundStatus.SUCCEEDED : Fact.RefundStatus.FAILED;
            default -> throw new Malformed("the refund's status is unknown");
        };
    }

    Money amount(Json owner, Json order) {
        return money(owner.get("amount").decimal(), order.get("currency").text(), null);
    }

    static byte[] redact(Json order) {
        return order.without("card", "payer_token", "caller");
    }

    private static Map<String, String> email(Checkouts.Request request) {
        return Map.of("email", request.purchase().customer().email());
    }

    static Client client(Account<Keys> account) {
        return Client.of(account, account.settings().baseUrl())
                .bearer(account.settings().token(), () -> token(account));
    }

    private static Outcome<AccessToken.Issued> token(Account<Keys> account) {
        return Client.of(account, account.settings().baseUrl())
                .bearer(account.settings().key())
                .post("/token", Map.of())
                .map(answer ->
                        new AccessToken.Issued(new Secret(answer.get("pass").text()), Duration.ofHours(1)));
    }
}
