package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.merchants.Endpoint;
import dev.wasl.server.console.overview.Chart;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What support staff read and send is what is so. */
class TruthTest {
    @AutoClose
    private static final Staff staff = new Staff(Map.of());

    private static final Rig rig = staff.rig;
    private static final Shop shop = staff.shop;
    private static final Visitor admin = staff.visitor("admin");

    @AfterEach
    void mend() {
        Rig.providers().forEach(provider -> shop.gateway(provider.id()).behave());
        shop.endpointAnswers(request -> Http.Response.json(200, Map.of()));
    }

    @Test
    void aChargebackIsABadgeAFilterACaseAndEvidence() {
        String payment = shop.paid("paymob");
        String other = shop.paid("paymob");
        dispute(payment, "open");

        assertThat(page(payment))
                .contains("Disputed", "CB-9", "A customer disputed a payment")
                .doesNotContain("data-state=\"paid");
        assertThat(read("/payments?status=disputed")).contains(payment).doesNotContain(other);
        assertThat(page(payment + "/evidence")).contains("<code>CB-9</code>");
        dispute(payment, "won");
        assertThat(shop.openCases(payment)).isEmpty();
        assertThat(page(payment)).contains("Dispute won", ">Paid<");
    }

    @Test
    void aRefundThatWaitsSaysWhyOnItsPageAndTheOverview() {
        String payment = shop.paid("stripe");
        shop.gateway("stripe").intercept(TruthTest::busy);
        shop.refund(payment, 10_000L).expect(202);
        rig.settle();

        assertThat(page(payment)).contains("Refund under way", "has not been sent yet", "The last try failed", "429");
        assertThat(read("")).contains("Inquiries and refunds").doesNotContain("No work is waiting");
        assertThat(page(payment + "/refund"))
                .contains("Earlier refunds", "Under way")
                .containsPattern("name=\"amount\"[^>]*value=\"\"");
    }

    @Test
    void askingTheGatewayShowsItsAnswerOrItsFailure() {
        String payment = shop.create("fawry");
        assertThat(ask(payment)).contains("The gateway has answered").doesNotContain("began to pay");

        rig.clock().advance(Duration.ofSeconds(1));
        shop.gateway("fawry").intercept(TruthTest::busy);
        assertThat(ask(payment)).contains("gave no usable answer", "429");
    }

    @Test
    void failedTriesAtACheckoutAreInTheTimeline() {
        shop.gateway("kashier").intercept(TruthTest::busy);
        assertThat(page(shop.create("kashier"))).contains("A try to open a checkout at Kashier failed");
    }

    @Test
    void aCaseOffersWhatIsOwedNowAndOnlyWhatWouldWork() {
        String payment = staff.mismatch();
        String path = "/cases/" + shop.openCases(payment).get(0).get("id").asText();
        assertThat(read(path)).contains("value=\"accept\"", "name=\"shown\" value=\"10000\"");
        assertThat(read("/cases")).contains("/payments/" + payment, "Stripe");
        List<Sale> sales = shop.gateway("stripe").till().sales();
        shop.gateway("stripe").till().refund(sales.get(sales.size() - 1).number(), 7_500, null);
        shop.hearAll();

        assertThat(read(path)).contains("name=\"shown\" value=\"2500\"");
        assertThat(admin.submit(staff.path(path), "action", "refund", "note", "as asked", "shown", "10000")
                        .statusCode())
                .isEqualTo(409);
        assertThat(admin.submit(staff.path(path), "action", "refund", "note", " \u200f ", "shown", "2500")
                        .statusCode())
                .isEqualTo(422);
        assertThat(shop.openCases(payment)).hasSize(1);
        shop.paid("paymob", "order", shop.payment(payment).get("order").asText());
        assertThat(read(path)).doesNotContain("value=\"accept\"");
    }

    @Test
    void casesAndRefusalsSpeakArabic() {
        String paid = shop.paid("stripe");
        String path =
                "/cases/" + shop.openCases(staff.mismatch()).get(0).get("id").asText() + "?lang=ar";
        Visitor arab = staff.visitor("accountant");

        assertThat(arab.read(staff.path(path))).contains("والمطلوب", "100.00").doesNotContain("arrived where");
        assertThat(arab.submit(staff.path("/payments/" + paid + "/refund?lang=ar"), "amount", "151")
                        .body())
                .contains("المتبقي للردّ")
                .doesNotContain("remains");
    }

    @Test
    void anAcceptedMismatchShowsWhatArrived() {
        String payment = staff.mismatch();
        shop.resolve(payment, "mismatch", "accept").expect(200);
        assertThat(page(payment)).containsPattern("<h1>EGP\u00a0100.00").contains("150.00 was asked");
    }

    @Test
    void aTopUpOffersOnlyWhatIsUnspent() {
        String topUp = shop.paid("stripe", "wallet", "saver");
        shop.create("wallet", "wallet", "saver", "amount", 11_000);
        assertThat(page(topUp + "/refund")).contains("At most EGP\u00a040.00", "has spent some");
    }

    @Test
    void anAccountWhoseKeyIsRefusedIsNotActive() {
        shop.gateway("paytabs")
                .intercept((request, gateway) ->
                        Http.Response.json(401, Map.of("code", 1, "message", "Authentication failed")));
        shop.create("paytabs");
        assertThat(read("/providers"))
                .containsPattern("(?s)PayTabs\\s*<span[^>]*>Keys refused</span>\\s*</h2>.*?/cases/case_");
    }

    @Test
    void aReplayFollowsACorrectedUrlAndLeavesWhatWasDelivered() {
        rig.clock().advance(Duration.ofMinutes(2));
        String since = LocalDateTime.ofInstant(rig.clock().instant(), ZoneId.of("Africa/Cairo"))
                .toString();
        shop.endpointAnswers(request -> Http.Response.json(410, Map.of()));
        String payment = shop.paid("stripe");
        shop.endpointAnswers(request -> Http.Response.json(200, Map.of()));
        Endpoint old =
                rig.merchants().merchant(shop.id()).orElseThrow().endpoints().get(0);
        rig.reconfigure(config -> rig.sectionOf(shop)
                .put(
                        "endpoints",
                        List.of(Map.of(
                                "url",
                                old.url() + "/right",
                                "secret",
                                shop.endpointSecret(),
                                "events",
                                List.of("payment.paid")))));
        Object[] form = {
            "endpoint",
            rig.merchants().merchant(shop.id()).orElseThrow().endpoints().get(0).id(),
            "since",
            since,
            "which",
            "failed"
        };

        assertThat(follow(admin.submit(staff.path("/deliveries/replay"), form)))
                .contains("Events on their way again: 1.");
        assertThat(shop.deliveries("payment.paid", payment))
                .last()
                .extracting(request -> request.url().getPath())
                .isEqualTo("/wasl/right");
        assertThat(read("/deliveries?show=failed")).contains("Delivered later", "/payments/" + payment);
        assertThat(admin.submit(staff.path("/deliveries/replay"), form).body()).contains("nothing was sent");
        assertThat(read("/activity?action=replay_since&who=ADM"))
                .contains("Only those that Wasl gave up on")
                .doesNotContain("<td class=\"strong\">Logged in");
    }

    @Test
    void nestedMetadataIsJsonAndTheAxisIsExact() {
        assertThat(page(shop.create("stripe", "metadata", Map.of("items", List.of(Map.of("sku", "a"))))))
                .containsPattern("\\[\\{(&#34;|\")sku");
        Messages english = new Messages("console", Language.ENGLISH);
        assertThat(LongStream.of(600_000, 480_000_000, 4_000)
                        .mapToObj(most -> new Chart(
                                List.of(new Chart.Day(LocalDate.EPOCH, most, 0)), Currency.getInstance("EGP")))
                        .map(chart -> chart.label(3, english)))
                .containsExactly("4.5K", "4.5M", "30");
    }

    private static Http.Response busy(Http.Request request, Http gateway) {
        return Http.Response.json(429, Map.of());
    }

    private static void dispute(String payment, String status) {
        shop.post(
                        "/v1/payments/" + payment + "/disputes",
                        Map.of("reference", "CB-9", "amount", 15_000, "status", status))
                .expect(200);
    }

    private static String ask(String payment) {
        return follow(admin.submit(staff.path("/payments/" + payment + "/inquire")));
    }

    private static String follow(HttpResponse<String> redirect) {
        rig.settle();
        URI next = URI.create(redirect.headers().firstValue("location").orElseThrow());
        return admin.read(next.getRawPath() + "?" + next.getRawQuery());
    }

    private static String page(String payment) {
        return read("/payments/" + payment);
    }

    private static String read(String path) {
        return admin.read(staff.path(path));
    }
}
