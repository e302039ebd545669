package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;

class LinkTest {
    @AutoClose
    private static final Staff staff = new Staff(Map.of());

    private static final Shop shop = staff.shop;
    private static final Visitor support = staff.visitor("support");
    private static final Visitor admin = staff.visitor("admin");
    private static final String NEW = staff.path("/links/new");

    @Test
    void aFormThatIsSentTwiceMakesOneLinkAndOneRecord() {
        Map<String, Object> form = form("amount", "731", "description", "Sent twice", "hours", 720);

        List<String> made = AtOnce.run(4, any -> send(form));

        assertThat(made).containsOnly(send(form));
        assertThat(found("text=sent+TWICE")).containsExactly(made.get(0));
        assertThat(Instant.parse(order(made.get(0)).get("expires_at").asText()))
                .isCloseTo(staff.rig.clock().instant().plus(Duration.ofDays(30)), within(1, ChronoUnit.SECONDS));
        assertThat(admin.read(staff.path("/activity")))
                .containsOnlyOnce("/links/" + made.get(0))
                .contains("Made a payment link", "731.00 EGP")
                .doesNotContain("Sent twice");
        form.put("amount", "732");
        assertThat(support.post(NEW, form).body()).contains("already sent with other values");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1500|150000",
                "1,500|150000",
                "1,500.5|150050",
                "1 500.|150000",
                "١٥٠٠٫٥٠|150050",
                "١٬٥٠٠|150000",
                "۱۵۰۰|150000"
            })
    void anAmountIsReadAsPeopleTypeIt(String typed, long minor) {
        assertThat(order(send(form("amount", typed, "currency", "egp")))
                        .get("amount")
                        .asLong())
                .isEqualTo(minor);
    }

    @Test
    void aMistakeShowsTheFormAgainAndMakesNothing() {
        List<String> before = found("");
        for (Map<String, Object> form : List.of(
                form("amount", "0"),
                form("amount", "-5"),
                form("amount", "1,50"),
                form("amount", "0,500"),
                form("amount", "1.500"),
                form("amount", "1,500", "currency", "KWD"),
                form("amount", "999999999999"),
                form("currency", "ج.م"),
                form("currency", "XAU"),
                form("description", " \u200f"),
                form("description", "x".repeat(1001)),
                form("hours", 721),
                form("locale", "xx"))) {
            HttpResponse<String> page = support.post(NEW, form);
            assertThat(page.statusCode()).as(form.toString()).isEqualTo(422);
            assertThat(page.body()).contains("role=\"alert\"", "value=\"" + form.get("amount") + '"');
        }
        assertThat(found("")).isEqualTo(before);
    }

    @Test
    void aLinkIsFoundAgainAndShowsThatItWasPaid() {
        String paid = send(form("description", "اشتراك شهر يناير 100%"));
        String open = send(form("description", "اشتراك شهر فبراير"));
        String address = order(paid).get("checkout_url").asText();
        String payment = shop.paid("stripe", "order", paid);

        assertThat(found("text=" + Form.escape("اشتراك شهر"))).containsExactly(open, paid);
        assertThat(found("status=open&text=" + Form.escape("اشتراك"))).containsExactly(open);
        for (String text : List.of(address + "?fbclid=a", " " + paid, "%")) {
            assertThat(found("text=" + Form.escape(text))).as(text).containsExactly(paid);
        }
        assertThat(support.read(staff.path("/links/" + paid)))
                .contains("data-state=\"paid\"", "/payments/" + payment)
                .doesNotContain(address, "id=\"cancel\"");
        assertThat(cancel(paid).body()).contains("The order is already paid.");
        assertThat(staff.visitor("stranger")
                        .get("/console/m/" + staff.other.id() + "/links/" + paid)
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void aLinkIsCancelledUnlessItHasExpired() {
        String cancelled = send(form());
        String expired = send(form("hours", 1));

        assertThat(cancel(cancelled).statusCode()).isEqualTo(303);
        staff.rig.pass(Duration.ofMinutes(61));

        assertThat(order(cancelled).get("status").asText()).isEqualTo("cancelled");
        assertThat(cancel(expired).statusCode()).isEqualTo(409);
        assertThat(found("status=expired")).containsExactly(expired);
        assertThat(admin.read(staff.path("/activity")))
                .contains("/links/" + cancelled + "\">Cancelled a payment link")
                .doesNotContain(expired + "\">Cancelled");
    }

    @Test
    void supportCanTouchNothingButLinksAndAViewerOnlyReadsThem() {
        String link = send(form());
        String payment = staff.mismatch();
        shop.post("/v1/orders", Map.of("order", "link_7", "amount", 15_000, "currency", "EGP"));
        Map<String, Object> form = form();

        for (String path : List.of(
                "/payments/" + payment + "/refund",
                "/payments/" + payment + "/cancel",
                "/cases/" + shop.openCases(payment).get(0).get("id").asText())) {
            assertThat(support.post(staff.path(path), form).statusCode())
                    .as(path)
                    .isEqualTo(403);
        }
        assertThat(support.post(staff.path("/links/link_7/cancel"), form).statusCode())
                .isEqualTo(404);
        assertThat(order("link_7").get("status").asText()).isEqualTo("open");
        assertThat(found("")).doesNotContain("link_7");

        Visitor viewer = staff.visitor("viewer");
        assertThat(viewer.read(staff.path("/links/" + link))).doesNotContain("id=\"cancel\"");
        for (String path : List.of(NEW, staff.path("/links/" + link + "/cancel"))) {
            assertThat(viewer.post(path, viewer.form(staff.path(""), "key", "k"))
                            .statusCode())
                    .isEqualTo(403);
            assertThat(staff.visitor("accountant").get(path).statusCode()).isEqualTo(200);
        }
    }

    @Nested
    @Tag("slow")
    class InABrowser {
        @ParameterizedTest
        @CsvSource({
            "en,Two tickets & a <b>poster</b> + delivery,1",
            "ar,'دفعة مقدمة لحجز قاعة الاحتفالات الكبرى يوم الخميس، شاملة الضيافة (VIP) والتصوير. ',6"
        })
        void aLinkIsMadeSharedAndCancelled(String language, String words, int times) throws Exception {
            String description = words.repeat(times).strip();
            try (Browser browser = new Browser()) {
                browser.open(staff.rig.url() + "/console/login?lang=" + language);
                browser.find("[name=name]").sendKeys("support", Keys.TAB, Staff.PASSWORD, Keys.ENTER);
                browser.click("nav a[href$=links]");
                browser.click("#new");
                browser.find("[name=amount]").sendKeys("١٢٥٠٫٥");
                browser.find("[name=description]").sendKeys(description);
                photograph(browser, "form-" + language, "#confirm");
                browser.click("#confirm");
                photograph(browser, "page-" + language, "#qr");

                String address = order(found("").get(0)).get("checkout_url").asText();
                assertThat(decode(browser.find("#qr").getScreenshotAs(OutputType.BYTES)))
                        .isEqualTo(address);
                String shared = URI.create(browser.find("#whatsapp").getDomAttribute("href"))
                        .getQuery();
                assertThat(shared)
                        .startsWith("text=" + description + "\n")
                        .contains("1,250.50")
                        .endsWith("\n" + address);
                browser.click("#copy");
                browser.awaitText(browser.find("#copy").getDomAttribute("data-done"));
                browser.find("#search").sendKeys(Keys.chord(Keys.CONTROL, "v"));
                assertThat(browser.find("#search").getDomProperty("value")).isEqualTo(address);

                String console = browser.url();
                browser.open(address + "?lang=" + language);
                browser.find("#open [name=way][value=card]");
                assertThat(browser.text()).contains(description, "1,250.50");
                browser.open(console);

                browser.click("#cancel");
                photograph(browser, "cancel-" + language, "#confirm");
                browser.click("#confirm");
                browser.find("h1 [data-state=cancelled]");
                assertThat(browser.all("#qr")).isEmpty();
                browser.click("nav a[href$=links]");
                photograph(browser, "list-" + language, "a.row");
            }
        }

        private void photograph(Browser browser, String name, String landmark) {
            browser.find(landmark);
            browser.screenshot("link-" + name, Browser.PHONE);
            browser.screenshot("link-" + name, Browser.DESKTOP);
        }

        private String decode(byte[] png) throws Exception {
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
            int width = image.getWidth();
            int height = image.getHeight();
            return new QRCodeReader()
                    .decode(new BinaryBitmap(new HybridBinarizer(
                            new RGBLuminanceSource(width, height, image.getRGB(0, 0, width, height, null, 0, width)))))
                    .getText();
        }
    }

    private static Map<String, Object> form(Object... changes) {
        Map<String, Object> form =
                support.form(NEW, "amount", "150", "currency", "EGP", "description", "A deposit", "hours", 168);
        form.putAll(Json.object(changes));
        return form;
    }

    /** Returns the link's name. */
    private static String send(Map<String, Object> form) {
        HttpResponse<String> answer = support.post(NEW, form);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(303);
        return linksIn(answer.headers().firstValue("Location").orElseThrow()).get(0);
    }

    private static HttpResponse<String> cancel(String link) {
        String path = staff.path("/links/" + link + "/cancel");
        return support.post(path, support.form(path));
    }

    private static List<String> found(String query) {
        return linksIn(support.read(staff.path("/links?" + query)));
    }

    private static List<String> linksIn(String text) {
        return Pattern.compile("/links/(link_\\w+)")
                .matcher(text)
                .results()
                .map(link -> link.group(1))
                .toList();
    }

    private static JsonNode order(String link) {
        return shop.get("/v1/orders/" + link).expect(200);
    }
}
