package dev.wasl.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.Verifier;
import dev.wasl.server.config.Config;
import dev.wasl.server.database.Connections;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Tag("slow")
class DemoTest {
    private static final LaggingClock CLOCK = new LaggingClock(Clock.systemUTC(), Duration.ofHours(1));
    private static final Demo DEMO = new Demo(CLOCK);
    private static final List<String> PRINTED = new ArrayList<>();
    private static int takenPort;
    private static String url;

    @BeforeAll
    static void start() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            takenPort = taken.getLocalPort();
            DEMO.start(takenPort, PRINTED::add);
        }
        url = printed("Shop +(\\S+)/");
    }

    @AfterAll
    static void stopAndLeaveNothing() {
        Path folder = DEMO.folder();
        assertThat(folder).isNotEmptyDirectory();
        DEMO.close();
        assertThat(folder).doesNotExist();
    }

    @Test
    void aTakenPortGivesWayAndThePrintedKeyWorks() {
        assertThat(PRINTED.get(0)).startsWith("Port " + takenPort + " is taken");
        assertThat(url).startsWith("http://127.0.0.1:");
        Reply paid = Rig.send(Http.Request.of("GET", url + "/v1/payments?status=paid&limit=200")
                .header("Authorization", "Bearer " + printed("API key +(\\S+)")));
        assertThat(paid.expect(200).get("data").findValuesAsText("provider")).containsAll(everyProvider());
    }

    @EachProvider
    void theTourTellsWhatHappened(String provider) {
        List<String> lines = PRINTED.stream()
                .dropWhile(line -> !line.startsWith(provider + ":"))
                .toList();

        // A PayTabs page allows one attempt, so Wasl has heard of the decline before the payer tries again.
        assertThat(lines.get(1))
                .containsPattern("forged.* 401 .*payment " + (provider.equals("paytabs") ? "failed" : "pending"));
        assertThat(lines.subList(2, 5)).allSatisfy(line -> assertThat(line).containsPattern("-> 200 .*payment paid"));
        assertThat(lines.get(5)).endsWith("fulfilled the order once.");
    }

    @Test
    void theTourFulfilsAnOrderThroughEveryPlugin() {
        assertThat(PRINTED)
                .filteredOn(line -> line.endsWith("fulfilled the order once."))
                .hasSameSizeAs(everyProvider());
        assertThat(PRINTED)
                .filteredOn(line -> line.contains("forged"))
                .hasSize((int)
                        Rig.providers().stream().filter(Provider::sendsNotices).count())
                .allMatch(line -> line.contains("-> 401 "));
    }

    @Test
    void aDoubleClickOnBuyMakesOneOrder() {
        List<String> clicks = AtOnce.run(3, any -> postCart("one cart"));

        assertThat(clicks).containsOnly(postCart("one cart")).doesNotContain(postCart("another cart"));
    }

    private static String postCart(String cart) {
        Reply bought =
                Rig.send(Http.Request.of("POST", url + "/shop/orders").form(Map.of("cart", cart, "product", "harar")));
        assertThat(bought.status()).isEqualTo(303);
        return bought.response().headers().get("location");
    }

    static List<String> everyProvider() {
        return Rig.providers().stream()
                .filter(provider -> provider.checkouts().isPresent())
                .map(Provider::id)
                .toList();
    }

    @Test
    void itsHistoryIsRealEnoughToVerify() {
        try (Connections connections =
                Connections.open(Config.read(DEMO.folder().resolve("wasl.yaml"), Map.of()))) {
            Verifier.Report report = Verifier.verify(new Database(connections.longRunning()));
            assertThat(report.problems()).isEmpty();
            assertThat(report.streams()).isGreaterThan(100);
        }
    }

    @Test
    void theShopBelievesNoUnsignedEvent() {
        Http.Request forged = Http.Request.of("POST", url + EventEndpoint.PATH)
                .json(Map.of("id", "evt_1", "type", "payment.paid", "data", Map.of("order", "B-1001")))
                .header("webhook-id", "evt_1")
                .header("webhook-timestamp", Long.toString(CLOCK.instant().getEpochSecond()))
                .header("webhook-signature", "v1,AAAA");

        assertThat(Rig.send(forged).status()).isEqualTo(401);
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class InABrowser {
        private Browser browser;

        @BeforeAll
        void open() {
            browser = new Browser();
        }

        @AfterAll
        void close() {
            if (browser != null) {
                browser.close();
            }
        }

        @ParameterizedTest
        @MethodSource("dev.wasl.server.demo.DemoTest#everyProvider")
        void anOrderIsFulfilledOnceThoughNoticesRepeatAndCross(String provider) {
            buy(provider, "en", "repeat", "reorder");
            payAtTheGateway();

            browser.await("the parcel", () -> browser.find("#parcels").getText().equals("1"));
            assertThat(browser.url()).startsWith(url + "/shop/orders/");
            assertThat(browser.text()).contains("Fulfilled once");
        }

        @Test
        void withNoScriptsAndNoNoticesThePayerStillReachesTheShop() {
            browser.allowScripts(false);
            try {
                buy("paymob", "ar", "drop");

                browser.click("[value=pay]");

                browser.await(
                        "the parcel", () -> browser.find("#parcels").getText().equals("1"));
                assertThat(browser.all(".timeline .notice")).isEmpty();
                assertThat(browser.all(".timeline .inquiry")).isNotEmpty();
            } finally {
                browser.allowScripts(true);
            }
        }

        @Test
        void withAGatewayDownACardPayerFallsBackToTheNext() {
            order("", "en", "down");
            browser.click("[name=way][value=card]");
            browser.click("[value=pay]");

            browser.awaitText("Fulfilled once");
            assertThat(browser.all(".attempt dd"))
                    .extracting(WebElement::getText)
                    .containsExactly("Did not answer", "Paid");
            photograph("fallback", "en", "#parcels");
        }

        @Test
        void anExpiredOrderSaysSoInArabicAndLeadsOn() {
            buy("stripe", "ar");
            browser.awaitText("المبلغ المطلوب");
            CLOCK.jumpTo(CLOCK.instant().plus(Duration.ofMinutes(16)));
            browser.click("#leave");
            browser.open(url + "/?lang=ar");
            browser.click(".orders a");

            assertThat(browser.find("#status[data-status=expired]").getText()).isEqualTo("انتهت مهلته");
            assertThat(browser.find(".attempt dd").getText()).doesNotContainPattern("[a-z]");
            assertThat(browser.all("#pay")).isEmpty();
            browser.click("#again");
            browser.find("#buy");
        }

        @Test
        void aCodeStaysOnOneLineUnderLargeText() {
            buy("fawry", "ar");
            WebElement code = browser.find("#number");
            browser.driver().executeScript("document.documentElement.style.fontSize = '200%'");
            browser.screenshot("demo-code-large", 320);

            assertThat(code.getSize().getHeight()).isLessThan((int)
                    (2 * Double.parseDouble(code.getCssValue("font-size").replace("px", ""))));
        }

        @Test
        void aDeclinedPayerGoesBackAndPays() {
            buy("stripe", "en");
            browser.click("[value=decline]");
            browser.click("#checkout");
            browser.find(".alert");
            browser.click("[value=pay]");

            browser.awaitText("Fulfilled once");
        }

        @ParameterizedTest
        @ValueSource(strings = {"en", "ar"})
        void everyPageFitsAPhoneAndADesktop(String language) {
            browser.open(url + "/?lang=" + language);
            photograph("home", language, "#buy");
            browser.open(url + "/shop/orders/B-1001?lang=" + language);
            photograph("order", language, "#parcels");
            buy("fawry", language);
            photograph("code", language, "#kiosk");
            goToTheKiosk();
            photograph("kiosk", language, "#find");
            WebElement code = browser.find("#code");
            String inArabicDigits = code.getDomProperty("value")
                    .chars()
                    .mapToObj(digit -> Character.toString('٠' + digit - '0'))
                    .collect(Collectors.joining());
            code.clear();
            code.sendKeys(inArabicDigits);
            browser.click("#find");
            photograph("sale", language, "#sale-open");
            browser.click("[value=pay]");
            photograph("sold", language, "#sale-paid");
        }

        /** Each page is reached by a link, so the history must have left something there. */
        @ParameterizedTest
        @ValueSource(strings = {"en", "ar"})
        void thePrintedLoginOpensAConsoleWithSomethingOnEveryPage(String language) {
            browser.open(url + "/console/login?lang=" + language);
            photograph("console-login", language, "[name=password]");
            browser.find("[name=name]")
                    .sendKeys(printed("name (\\w+),"), Keys.TAB, printed("password (\\w+)"), Keys.ENTER);
            photograph("console-overview", language, "meter");
            List<List<String>> walks = List.of(
                    List.of("payments", "/payments", "a.row"),
                    List.of(
                            "payment",
                            "/payments?status=paid",
                            "tr:has([data-state=partly_refunded]) a.row",
                            ".timeline"),
                    List.of(
                            "refund",
                            "/payments?status=paid",
                            "tr:has([data-state=partly_refunded]) a.row",
                            "#refund",
                            "#confirm"),
                    List.of("cancel", "/payments?status=failed", "a.row", "#cancel", "#confirm"),
                    List.of("evidence", "/payments?status=refunded", "a.row", "#evidence", "#download"),
                    List.of("links", "/links", "a.row"),
                    List.of("link", "/links?status=paid", "a.row", "[data-state=paid]"),
                    List.of("cases", "/cases", "a.row"),
                    List.of("case", "/payments?status=mismatch", "a.row", ".note a", ".choice"),
                    List.of("days", "/reconciliation", "[data-state=equal]"),
                    List.of("differences", "/reconciliation", "a:has([data-state=different])", "a.row"),
                    List.of("upload", "/reconciliation", "#upload", "#confirm"),
                    List.of("report", "/reconciliation/report", "td.amount"),
                    List.of("payouts", "/payouts", "a.row", "[value=fail]"),
                    List.of("balances", "/reports/balances", "tr.total"),
                    List.of("deliveries", "/deliveries", "a.row"),
                    List.of("delivery", "/deliveries?show=failed", "a.row", "#replay"),
                    List.of("replay", "/deliveries/replay", "#confirm"),
                    List.of("wallets", "/wallets", "a.row"),
                    List.of("wallet", "/wallets", "tr:last-child a.row", ".figures"),
                    List.of("providers", "/providers", "[data-state=active]"),
                    List.of("activity", "/activity", "td"));
            for (List<String> walk : walks) {
                browser.open(url + "/console/m/" + Demo.MERCHANT + walk.get(1));
                walk.subList(2, walk.size() - 1)
                        .forEach(link -> browser.open(browser.find(link).getDomProperty("href")));
                photograph("console-" + walk.get(0), language, walk.get(walk.size() - 1));
            }
        }

        private void photograph(String page, String language, String landmark) {
            browser.find(landmark);
            assertThat(browser.find("html").getDomAttribute("lang")).isEqualTo(language);
            browser.screenshot("demo-" + page + "-" + language, Browser.PHONE);
            browser.screenshot("demo-" + page + "-" + language, Browser.DESKTOP);
        }

        private void buy(String provider, String language, String... faults) {
            order(provider, language, faults);
            browser.click("[name=way]");
        }

        private void order(String provider, String language, String... faults) {
            browser.open(url + "/?lang=" + language);
            browser.click("[name=provider][value='" + provider + "']");
            browser.all("[name=fault]").stream()
                    .filter(box -> box.isSelected() != List.of(faults).contains(box.getDomAttribute("value")))
                    .forEach(box -> box.click());
            browser.click("#buy");
        }

        /** In the same tab, though the link opens another. */
        private void goToTheKiosk() {
            browser.open(browser.find("#kiosk").getDomProperty("href"));
        }

        private void payAtTheGateway() {
            if (browser.find("#kiosk, [value=pay]").getTagName().equals("a")) {
                String payerPage = browser.url();
                goToTheKiosk();
                browser.click("#find");
                browser.click("[value=pay]");
                browser.find("#sale-paid");
                browser.open(payerPage);
            } else {
                browser.click("[value=pay]");
            }
        }
    }

    private static String printed(String pattern) {
        return Pattern.compile(pattern)
                .matcher(String.join("\n", PRINTED))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
