package dev.wasl.server.payer;

import static dev.wasl.server.payer.ChooserTest.REFUSING;
import static dev.wasl.server.payer.ChooserTest.choose;
import static dev.wasl.server.payer.ChooserTest.order;
import static dev.wasl.server.payer.ChooserTest.payments;
import static dev.wasl.server.payer.ChooserTest.summary;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.page.Language;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ChooserBrowserTest extends RigTest {
    private static final String NAME = "مكتبة ومطبعة أولاد الحاج عبد الرحمن للأدوات المدرسية والهدايا";
    private static final String DESCRIPTION =
            "اشتراك سنوي في باقة الكتب المدرسية والأدوات المكتبية للصف الثالث الإعدادي، مع التوصيل إلى المنزل وتغليف الهدايا";

    private Browser browser;
    private Path logo;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        logo = Files.writeString(
                folder.resolve("logo.svg"),
                "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='90'><circle cx='45' cy='45' r='45' fill='#fc0'/></svg>");
    }

    @AfterAll
    void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void withoutScriptsAPayerTakesACodeGoesBackAndFallsThroughToACard() {
        Shop own = rig.addShop("ways", Json.object("card", List.of("stripe", "kashier"), "fawry", "fawry"));
        own.gateway("stripe").intercept(REFUSING);
        JsonNode order = order(own, "customer", Map.of("email", "mona@example.com"));
        browser.allowScripts(false);

        browser.open(order.get("checkout_url").asText());
        browser.click("[value=fawry]");
        browser.find("#phone").sendKeys("٠١٠٠١٢٣٤٥٦٧");
        browser.click("#continue");
        browser.find("#number");
        browser.click("#choose");
        browser.click("[value=card]");
        browser.await("the gateway's page", () -> !browser.url().startsWith(rig.url() + "/"));

        JsonNode card = payments(own, order).get(2);
        assertThat(browser.url()).isEqualTo(card.at("/action/url").asText());
        own.pay(card.get("id").asText());
        assertThat(summary(own, order)).containsExactly("fawry cancelled", "stripe cancelled", "kashier paid");
        browser.open(order.get("checkout_url").asText());
        browser.click("#receipt");
        browser.awaitText("Payment received");
    }

    @Test
    void withNoNoticesAPayerIsToldOnlyWhatTheGatewayHasSaid() {
        Shop own = rig.addShop("name", NAME, "ways", Json.object("card", "paymob"));
        JsonNode order = order(own, "description", DESCRIPTION);
        browser.allowScripts(true);

        browser.open(order.get("checkout_url").asText().toLowerCase(Locale.ROOT) + ".?fbclid=abc");
        browser.click("[value=card]");
        browser.await("the gateway's page", () -> !browser.url().startsWith(rig.url() + "/"));
        String gatewaysPage = browser.url();
        JsonNode card = payments(own, order).get(0);
        String payment = card.get("id").asText();
        String link = card.get("checkout_url").asText();
        for (String clinging : List.of("?fbclid=abc", "?lang=ar", ".")) {
            browser.open(link + clinging);
            assertThat(browser.url()).isEqualTo(gatewaysPage);
        }

        comeBack(link + "/retur", "#unpaid #checkout");
        for (int i = 0; i < 3; i++) {
            own.attempt(payment, Transaction.Status.FAILED);
            comeBack(link + "/return", "#declined #checkout");
        }

        own.attempt(payment, Transaction.Status.SUCCEEDED);
        own.gateway("paymob").intercept((request, gateway) -> Http.Response.json(503, Map.of()));
        comeBack(link + "/return?lang=ar", "#confirming");
        rig.pass(Duration.ofSeconds(10));
        browser.find("#unconfirmed #check");
        checkShownPage("unconfirmed-ar");
        own.gateway("paymob").behave();
        rig.pass(Duration.ofSeconds(10));
        browser.find("#paid");
    }

    @Test
    void moneyThatComesAfterTheExpiryShowsOnTheOpenPageAndThenAsGoneBack() {
        Shop own = rig.addShop("name", NAME, "ways", Json.object("card", "paymob"));
        JsonNode order = order(own, "description", DESCRIPTION, "expires_in", 5, "locale", "ar");
        choose(order, "way", "card");
        JsonNode card = payments(own, order).get(0);
        rig.pass(Duration.ofSeconds(10));
        browser.allowScripts(true);
        browser.open(card.get("checkout_url").asText());
        browser.find("#order_expired");

        own.pay(card.get("id").asText());
        browser.find("#surplus, #surplus_refunded");
        own.hearAll();

        browser.find("#surplus_refunded");
        checkShownPage("surplus-refunded-ar");
        check("expired", order, "&late");
        browser.open(order.get("checkout_url").asText() + "?lang=en");
        assertThat(browser.find(".note").getText()).contains("has been refunded");
    }

    /** The clock moves by one second only, so a page that waits longer for its answer never gets it. */
    private void comeBack(String address, String expected) {
        browser.open(address);
        rig.settle();
        rig.pass(Duration.ofSeconds(1));
        browser.find(expected);
    }

    @Test
    void everyStateFitsAPhonePassesAxeAndHasAWayOn() {
        Shop own = rig.addShop("name", NAME, "color", "#ffcc00", "logo", logo.toString());

        browser.allowScripts(true);

        JsonNode open = order(own, "description", DESCRIPTION, "return_url", "https://shop.example.com/");
        check("open", open, "");
        assertThat(browser.find("header img").getDomProperty("naturalWidth")).isEqualTo("90");
        assertThat(browser.find("main").getCssValue("border-top-color")).contains("255, 204, 0");
        choose(open, "way", "fawry");
        check("open", open, "&failed=card");
        own.pay(payments(own, open).get(0).get("id").asText());
        check("paid", open, "");

        check("details", order(own, "description", DESCRIPTION, "customer", Map.of()), "&way=card");
        browser.find("#name").sendKeys("منى عادل");
        browser.find("#email").sendKeys("mona");
        browser.find("#phone").sendKeys("010");
        browser.click("#continue");
        browser.find("#email-error");
        checkShownPage("details-invalid");

        JsonNode cancelled = order(own, "description", DESCRIPTION, "return_url", "https://shop.example.com/");
        own.post("/v1/orders/" + cancelled.get("order").asText() + "/cancel", Map.of())
                .expect(200);
        check("cancelled", cancelled, "");

        JsonNode expired = order(own, "description", DESCRIPTION, "expires_in", 5);
        rig.pass(Duration.ofSeconds(5));
        check("expired", expired, "");

        JsonNode down = order(own, "description", DESCRIPTION, "providers", List.of("paymob"));
        own.gateway("paymob").intercept(REFUSING);
        for (int i = 0; i < 3; i++) {
            choose(down, "way", "card");
        }
        check("down", down, "");

        rig.reconfigure(config -> rig.sectionOf(own).put("ways", Map.of("card", "stripe")));
        check("unpayable", down, "");
    }

    private void check(String state, JsonNode order, String query) {
        for (Language language : Language.values()) {
            browser.open(order.get("checkout_url").asText() + "?lang=" + language.code() + query);
            browser.find("section#" + state + " .button");
            assertThat(browser.find("html").getDomAttribute("dir")).isEqualTo(language.direction());
            checkShownPage(state + query.replaceAll("\\W", "-") + "-" + language.code());
        }
    }

    private void checkShownPage(String name) {
        browser.screenshot("chooser-" + name, 320);
        assertThat(browser.accessibilityViolations()).as(name).isEmpty();
    }
}
