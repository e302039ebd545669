package dev.wasl.server.payer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.plugin.PluginJar;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Form;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A plugin whose {@code method} picks a launch page, a form or a widget, and whose gateway allows one attempt. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HostedCheckoutTest {
    private static final String SOURCE = """
            package acme;
            import dev.wasl.spi.*;
            import dev.wasl.spi.call.*;
            import dev.wasl.spi.notice.*;
            import java.net.URI;
            import java.time.*;
            import java.util.*;
            public class Gateway implements Provider<String>, Checkouts<String>, Inquiries<String>, Confirmations<String> {
                public String id() { return "acme"; }
                public String settings(Settings settings) { return settings.text("url"); }
                public boolean sendsNotices() { return false; }
                public Optional<Checkouts<String>> checkouts() { return Optional.of(this); }
                public Optional<Inquiries<String>> inquiries() { return Optional.of(this); }
                public Optional<Confirmations<String>> confirmations() { return Optional.of(this); }
                public Offer offer(String url, Purchase purchase) {
                    return new Offer(purchase.method(), Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofHours(1));
                }
                public Outcome<Checkout> open(Account<String> account, Checkouts.Request request) {
                    String url = account.settings();
                    String method = request.purchase().method();
                    Action action = switch (method) {
                        case "launch" -> new Action.Launch(URI.create(url + "/launch?ref=" + request.reference()));
                        case "widget" -> new Action.Widget(URI.create(url + "/widget.js"), null,
                                Map.of("id", "acme", "data-note", "\\"><b>"), "start(document.forms.acme)", List.of());
                        default -> new Action.FormPost(URI.create(url + "/" + method), Map.of("submit", "\\"<é>"), List.of());
                    };
                    return new Outcome.Done<>(new Checkout(action, null, List.of()));
                }
                public Action prepare(String url, Checkouts.Request request, Action stored, Instant now) {
                    Purchase purchase = request.purchase();
                    if (purchase.method().equals("throws")) throw new IllegalStateException(purchase.customer().email());
                    if (purchase.method().equals("changes")) return new Action.Code("1");
                    return stored instanceof Action.FormPost form
                            ? form.with(Map.of("signed", String.join(" ", request.reference(), purchase.language(), purchase.customer().email(), now.toString())))
                                  .with(Map.of("back", request.returnUrl().toString()))
                            : stored;
                }
                public Fact.Hint readReturn(Map<String, String> parameters) { return new Fact.Hint(parameters.get("tx")); }
                public Outcome<?> checkCredentials(Account<String> account) { return new Outcome.Done<>(true); }
                public Outcome<Answer> ask(Account<String> account, Question question) {
                    String reference = question.checkout().reference();
                    String hint = String.valueOf(question.transactionId());
                    if (hint.equals("under-way")) {
                        Finding both = Finding.of(reference, new Fact.Approved(hint, question.amount()), new Fact.Pending("capture"));
                        return new Outcome.Done<>(new Answer(List.of(both), hint.getBytes()));
                    }
                    Fact fact = hint.equals("paid-" + reference) ? new Fact.Charged(hint, question.amount())
                            : hint.equals("declined-" + reference) ? new Fact.FinalDecline(hint)
                            : hint.equals("approved-" + reference) ? new Fact.Approved(hint, question.amount()) : null;
                    return new Outcome.Done<>(fact == null ? Answer.nothing() : new Answer(List.of(Finding.of(reference, fact)), hint.getBytes()));
                }
                public Duration resendWindow() { return Duration.ofHours(1); }
                public Outcome<Receipt> confirm(Account<String> account, Confirmations.Request request) {
                    return new Outcome.TryLater<>("busy", null);
                }
            }
            """;

    private final List<Http.Request> atGateway = new CopyOnWriteArrayList<>();
    private final List<Http.Request> elsewhere = new CopyOnWriteArrayList<>();
    private final LoopbackServer gateway = new LoopbackServer(this::answer);
    private final LoopbackServer stranger = new LoopbackServer(request -> {
        elsewhere.add(request);
        return html("stranger");
    });
    private final LoopbackServer thanks = new LoopbackServer(request -> html("Thanks"));
    private PluginFolder folder;
    private Rig rig;
    private Shop shop;

    @BeforeAll
    void start(@TempDir Path path) throws IOException {
        folder = new PluginFolder(path);
        folder.put("acme", PluginJar.of("acme", "1.0.0").compile(SOURCE));
        rig = folder.rig();
        shop = folder.addShop("acme", Map.of("url", gateway.url()));
    }

    @AfterAll
    void stop() {
        List.of(gateway, stranger, thanks).forEach(LoopbackServer::close);
        folder.close();
    }

    @Test
    void theAppGetsARedirectToAPageThatIsPreparedAtEachShowingUntilThePaymentCloses() {
        String payment = shop.create("acme", "method", "form", "locale", "fa");
        assertThat(shop.payment(payment).at("/action/type").asText()).isEqualTo("redirect");
        assertThat(shop.payment(payment).at("/action/url").asText()).isEqualTo(urlOf(payment) + "/checkout");

        for (int showing = 0; showing < 2; showing++) {
            Http.Response page = send("GET", payment, "/checkout");
            assertThat(page.text())
                    .contains(referenceOf(payment) + " en payer@example.com "
                            + rig.clock().instant());
            assertThat(page.headers())
                    .containsEntry("cache-control", "no-store")
                    .containsEntry("referrer-policy", "origin");
            assertThat(page.headers().get("content-security-policy")).endsWith("form-action 'self' " + gateway.url());
            rig.pass(Duration.ofSeconds(1));
        }
        assertThat(shop.stored(payment).action().toString()).doesNotContain("signed");

        shop.cancel(payment).expect(200);
        assertThat(send("GET", payment, "/checkout").text())
                .contains("id=\"cancelled\"")
                .doesNotContain(gateway.url());
    }

    @Test
    void aPluginThatCannotPrepareGivesAPageWithAWayOn() {
        for (String method : List.of("throws", "changes")) {
            Http.Response page = send("GET", shop.create("acme", "method", method), "/checkout");

            assertThat(page.status()).isEqualTo(503);
            assertThat(page.text()).contains("id=\"broken\"", "id=\"check\"").doesNotContain("payer@example.com");
        }
    }

    @Test
    void aReturnThatIsPutOffKeepsItsHintAndNothingElse() {
        String payment = shop.create("acme", "method", "launch");
        send("GET", payment, "/return?tx=first");
        rig.settle();

        Rig.send(new Http.Request(
                "POST",
                URI.create(urlOf(payment) + "/return?tx=ignored"),
                Map.of("Content-Type", "application/x-www-form-urlencoded"),
                ("note=50%&token=card-token&tx=paid-" + referenceOf(payment)).getBytes(UTF_8)));
        for (String later : List.of("", "?tx=first", "?tx=" + "x".repeat(201), "?tx=%0A")) {
            assertThat(send("GET", payment, "/return" + later).status()).isEqualTo(200);
        }
        rig.settle();
        assertThat(shop.status(payment)).isEqualTo("pending");
        assertThat(stored()).contains("paid-").doesNotContain("card-token", "xxx");

        rig.pass(Duration.ofSeconds(1));
        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    @Test
    void returnsLeaveOnlyTheirLatestHints() {
        String payment = shop.create("acme", "method", "launch");

        for (int i = 0; i < 10; i++) {
            send("GET", payment, "/return?tx=junk" + i);
        }

        assertThat(stored()).contains("junk9", "junk7").doesNotContain("junk6");
    }

    @Test
    void onlyAPostOpensANewCheckoutAfterAFinalDecline() {
        String payment = declined("form");
        assertThat(send("GET", payment, "/retry").text())
                .contains("id=\"retry\"")
                .doesNotContain("id=\"checkout\"");
        assertThat(send("GET", payment, "/checkout").text()).contains("id=\"declined\"");
        assertThat(shop.stored(payment).checkouts()).hasSize(1);

        send("POST", payment, "/retry");
        Http.Response secondClick = send("POST", payment, "/retry");
        rig.settle();

        assertThat(shop.stored(payment).checkouts()).hasSize(2);
        assertThat(List.of(secondClick, send("GET", payment, "")))
                .allSatisfy(
                        answer -> assertThat(answer.headers().get("location")).contains("/checkout?"));
        assertThat(send("GET", payment, "/checkout").text()).contains(referenceOf(payment));
    }

    @Test
    void whileAnApprovalIsBeingConfirmedThereIsNoSecondTry() {
        String payment = shop.create("acme", "method", "launch");
        send("GET", payment, "/return?tx=approved-" + referenceOf(payment));
        rig.settle();

        assertThat(List.of("", "/checkout", "/status?returned", "/return"))
                .allSatisfy(suffix -> assertThat(send("GET", payment, suffix).text())
                        .contains("id=\"completing\"")
                        .doesNotContain("id=\"checkout\"", "id=\"retry\""));
    }

    @Test
    void aReturnStartsNoSecondConfirmationWhileAnAttemptIsUnderWay() {
        String payment = shop.create("acme", "method", "launch");
        for (String hint : List.of("approved-" + referenceOf(payment), "under-way")) {
            send("GET", payment, "/return?tx=" + hint);
            rig.pass(Duration.ofSeconds(2));
        }

        Order order = shop.storedOrder(payment).order();
        assertThat(order.payment(new PaymentId(payment)).hasPendingAttempt()).isTrue();
        assertThat(order.confirmations()).hasSize(1);
    }

    @Test
    @Tag("slow")
    void inABrowserEachReachesItsGatewayAndNoOtherSite() {
        try (Browser browser = new Browser()) {
            String launch = declined("launch");
            browser.open(urlOf(launch));
            browser.screenshot("payer-retry-en", Browser.PHONE);
            browser.click("#retry");
            browser.awaitText("At the gateway");
            assertThat(browser.url()).endsWith(referenceOf(launch));
            assertThat(last("/launch").headers()).containsEntry("referer", rig.url() + "/");

            String form = shop.create("acme", "method", "form");
            browser.open(urlOf(form));
            browser.awaitText("At the gateway");
            assertThat(new String(last("/form").body(), UTF_8))
                    .startsWith("submit=%22%3C%C3%A9%3E&signed=" + referenceOf(form));
            assertThat(last("/form").headers()).containsEntry("referer", rig.url() + "/");

            browser.open(urlOf(shop.create("acme", "method", "astray")));
            browser.await(
                    "the post",
                    () -> atGateway.stream()
                            .anyMatch(request -> request.url().getPath().equals("/astray")));

            browser.open(urlOf(shop.create("acme", "method", "frictionless", "return_url", thanks.url())));
            browser.awaitText("Thanks");

            String widget = shop.create("acme", "method", "widget", "return_url", thanks.url());
            browser.open(urlOf(widget));
            browser.await("each refusal", () -> browser.all("#acme .blocked").size() == 4);
            assertThat(browser.find("#acme p").getText()).isEqualTo("\"><b> At the gateway");
            browser.screenshot("payer-widget-en", Browser.PHONE);
            browser.driver().executeScript("window.popup = window.open('/console/login')");
            browser.await(
                    "the console to be cut off",
                    () -> Boolean.TRUE.equals(browser.driver().executeScript("return popup.closed")));
            send("GET", widget, "/return?tx=paid-" + referenceOf(widget));
            rig.settle();
            browser.click("#acme button");
            browser.awaitText("Thanks");
            assertThat(elsewhere).isEmpty();

            browser.allowScripts(false);
            for (String method : List.of("form", "launch")) {
                browser.open(urlOf(shop.create(
                        "acme", "method", method, "locale", "fa", "currency", "IRR", "amount", 50_000_000)));
                browser.screenshot("payer-" + method + "-fa", Browser.PHONE);
                browser.click("#leaving .button");
                browser.awaitText("At the gateway");
            }
        }
    }

    private Http.Response answer(Http.Request request) {
        atGateway.add(request);
        return switch (request.url().getPath()) {
            case "/astray" -> redirect(stranger.url());
            case "/frictionless" -> {
                Map<String, String> form = Form.decode(new String(request.body(), UTF_8));
                String back =
                        form.get("back") + "?tx=paid-" + form.get("signed").split(" ", 2)[0];
                Rig.get(back);
                rig.settle();
                yield redirect(back);
            }
            case "/widget.js" ->
                new Http.Response(200, Map.of("Content-Type", "text/javascript"), """
                    async function start(form) {
                      const add = (tag, properties) => form.appendChild(Object.assign(document.createElement(tag), properties));
                      add("p", {textContent: form.dataset.note + " " + await (await fetch("GATEWAY/session")).text()});
                      add("button", {textContent: "Pay"});
                      document.addEventListener("securitypolicyviolation", () => add("i", {className: "blocked"}));
                      ["script", "img", "iframe"].forEach(tag => add(tag, {src: "STRANGER/" + tag, hidden: true}));
                      fetch("STRANGER/fetch");
                    }""".replace("GATEWAY", gateway.url())
                        .replace("STRANGER", stranger.url())
                        .getBytes(UTF_8));
            default -> html("At the gateway");
        };
    }

    private static Http.Response html(String text) {
        return new Http.Response(
                200, Map.of("Content-Type", "text/html", "Access-Control-Allow-Origin", "*"), text.getBytes(UTF_8));
    }

    private static Http.Response redirect(String url) {
        return new Http.Response(303, Map.of("Location", url), new byte[0]);
    }

    private Http.Request last(String path) {
        return atGateway.stream()
                .filter(request -> request.url().getPath().equals(path))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private String declined(String method) {
        String payment = shop.create("acme", "method", method);
        send("GET", payment, "/return?tx=declined-" + referenceOf(payment));
        rig.settle();
        return payment;
    }

    private String stored() {
        return rig.core()
                .database()
                .read(sql -> sql.fetch("select * from wasl.payer_returns").formatJSON()
                        + sql.fetch("select * from wasl.jobs").formatJSON());
    }

    private String referenceOf(String payment) {
        return shop.stored(payment).latestCheckout().reference();
    }

    private String urlOf(String payment) {
        return shop.payment(payment).get("checkout_url").asText();
    }

    private Http.Response send(String method, String payment, String suffix) {
        return Rig.send(Http.Request.of(method, urlOf(payment) + suffix)).response();
    }
}
