package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.Browser;
import dev.wasl.spi.Form;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class ConsoleBrowserTest {
    private static final String MARKUP = "<img id=\"planted\" src=\"x\"></pre><b id='planted'>";

    @AutoClose
    private Browser browser;

    @AutoClose
    private Staff staff;

    @BeforeAll
    void start() {
        browser = new Browser();
        staff = new Staff(Map.of());
    }

    @Test
    void anAccountantFindsAPaymentByKeyboardAndRefundsIt() {
        String payment = staff.shop.paid("paymob", "order", "C-1001");
        logIn("accountant");

        browser.find("body").sendKeys("/");
        browser.driver().switchTo().activeElement().sendKeys("C-1001", Keys.ENTER);
        browser.awaitText("Payments for “C-1001”");
        browser.click("a.row");
        browser.awaitText("your app confirmed that it was told");
        assertThat(browser.text())
                .contains("Test mode")
                .containsSubsequence(
                        "Payment created", "Verified notice from Paymob", "Paid", "Ledger entry", "Your app was told");
        browser.click("#refund");
        browser.find("[name=amount]").clear();
        browser.find("[name=amount]").sendKeys("40.50");
        browser.click("#confirm");
        browser.awaitText("The refund was requested");

        staff.shop.hearAll();
        assertThat(staff.shop.sale(payment).refunded()).isEqualTo(Money.of(4050, "EGP"));
    }

    @Test
    void backOrAnotherLanguageNeverFillsInARefund() {
        String payment = staff.shop.paid("stripe", "amount", 50_000);
        logIn("accountant");
        browser.open(staff.rig.url() + staff.path("/payments/" + payment + "/refund"));
        browser.find("[name=amount]").sendKeys("100", Keys.ENTER);
        browser.awaitText("The refund was requested");
        staff.shop.hearAll();

        browser.driver().navigate().back();
        browser.awaitText("Earlier refunds");
        assertThat(browser.find("[name=amount]").getDomProperty("value")).isEmpty();
        browser.click("a[lang=ar]");
        browser.awaitText("استردادات سابقة");
        assertThat(browser.find("[name=amount]").getDomProperty("value")).isEmpty();
        browser.click("a[lang=en]");
        assertThat(staff.shop.sale(payment).refunded()).isEqualTo(Money.of(10_000, "EGP"));
    }

    @Test
    void awkwardPaymentsFitAPhone() {
        String email =
                "a.very.long.address.that.nobody.would.type".repeat(2).substring(0, 60) + "@subdomain.of.example.com";
        String payment = staff.shop.paid(
                "stripe",
                "order",
                "W".repeat(150),
                "customer",
                Map.of("email", email),
                "description",
                "وصف طويل جدًا لطلب لا ينتهي ".repeat(20),
                "metadata",
                Map.of("items", List.of(Map.of("sku", "x".repeat(90)))));
        staff.shop.refund(payment, 2_000L).expect(202);
        staff.shop.hearAll();
        staff.shop
                .post(
                        "/v1/payments/" + payment + "/disputes",
                        Map.of("reference", "CB-1", "amount", 9_000, "status", "lost"))
                .expect(200);
        logIn("accountant");

        for (String language : List.of("ar", "en")) {
            for (String page : List.of(
                    "/cases", "/deliveries", "/payments/" + payment, "/payments/" + payment + "/refund", "/payments")) {
                browser.open(staff.rig.url() + staff.path(page) + "?lang=" + language);
                browser.screenshot(
                        "awkward" + page.replace("/" + payment, "/one").replace('/', '-') + "-" + language,
                        Browser.PHONE);
                assertThat(browser.accessibilityViolations()).as(page).isEmpty();
            }
        }
        assertThat(browser.find("tbody td").getSize().getWidth()).isGreaterThan(100);
        assertThat(browser.find("tbody tr").getText())
                .contains("Charged back", "Partly refunded")
                .doesNotContain("Paid");
    }

    @Test
    void anAccountantCapturesOneHoldAndReleasesAnother() {
        String captured = staff.shop.paid("stripe", "capture", "manual");
        String released = staff.shop.paid("paymob", "capture", "manual");
        logIn("accountant");

        open("/payments/" + captured);
        assertThat(browser.text()).contains("Authorized", "Nothing is taken until it is captured", "Capture before");
        browser.screenshot("hold", Browser.DESKTOP);
        assertThat(browser.accessibilityViolations()).isEmpty();
        browser.click("#capture");
        browser.screenshot("capture", Browser.PHONE);
        assertThat(browser.accessibilityViolations()).isEmpty();
        browser.find("[name=amount]").clear();
        browser.find("[name=amount]").sendKeys("40.50");
        browser.click("#confirm");
        browser.awaitText("The capture was requested");
        open("/payments/" + released + "/cancel");
        browser.awaitText("Release this hold");
        browser.click("#confirm");
        browser.awaitText("The payment was cancelled");
        staff.shop.hearAll();

        assertThat(staff.shop.sale(captured).held()).isEqualTo(4_050);
        assertThat(staff.shop.sale(released).hold()).isEmpty();
        open("/payments/" + captured);
        browser.screenshot("captured", Browser.DESKTOP);
        browser.click("a[lang=ar]");
        browser.find("html[dir=rtl]");
        open("/payments/" + released);
        browser.screenshot("released", Browser.PHONE);
        browser.open(staff.rig.url()
                + URI.create(staff.shop
                                .payment(staff.shop.paid("stripe", "capture", "manual", "locale", "ar"))
                                .get("checkout_url")
                                .asText())
                        .getRawPath());
        browser.awaitText("تم حجز المبلغ");
        browser.screenshot("authorized", Browser.PHONE);
        assertThat(browser.accessibilityViolations()).isEmpty();
    }

    @Test
    void anAccountantResolvesAMismatchInArabic() {
        String payment = staff.mismatch();
        logIn("accountant");

        browser.click("a[lang=ar]");
        browser.find("html[dir=rtl]");
        open("/cases");
        browser.click(
                "a[href$='" + staff.shop.openCases(payment).get(0).get("id").asText() + "']");
        browser.click("[value=accept]");
        assertThat(browser.text()).contains("دفع العميل مبلغًا مختلفًا", "100.00", "150.00");
        browser.find("[name=note]").sendKeys("خصم متفق عليه");
        browser.click("#confirm");
        browser.awaitText("تم تسجيل قرارك");

        assertThat(staff.shop.status(payment)).isEqualTo("paid");
        assertThat(staff.shop.list("/v1/cases?status=resolved"))
                .anySatisfy(
                        supportCase -> assertThat(supportCase.get("resolution").toString())
                                .contains("operator:accountant", "خصم متفق عليه"));
    }

    @Test
    void anAccountantUploadsAStatementAndSeesItsDifferenceAndFee(@TempDir Path folder) throws IOException {
        String charge = staff.shop
                .payment(staff.shop.paid("stripe"))
                .at("/charges/0/transaction_id")
                .asText();
        String other = staff.shop
                .payment(staff.shop.paid("stripe"))
                .at("/charges/0/transaction_id")
                .asText();
        LocalDate today = staff.rig.today();
        logIn("accountant");
        open("/reconciliation/upload?provider=stripe&from=" + today);

        upload(Files.writeString(folder.resolve("notes.csv"), "not a statement\n".repeat(30_000)));
        assertThat(browser.find("[role=alert]").getText()).contains("not a table");
        upload(Files.writeString(folder.resolve("statement.csv"), """
                transaction_id,type,amount,currency,date,fee
                %1$s,charge,150.00,EGP,%3$s,4.25
                %2$s,charge,140.00,EGP,%3$s,
                """.formatted(charge, other, today)));

        browser.awaitText("Amounts differ");
        assertThat(browser.text()).contains(other, "140.00").doesNotContain(charge);
        open("/reconciliation/report?date=" + today);
        assertThat(browser.text()).contains("4.25");
    }

    private void upload(Path file) {
        browser.find("[type=file]").sendKeys(file.toString());
        browser.click("#confirm");
    }

    @Test
    void aViewerSeesButCannotAct() {
        String payment = staff.shop.paid("stripe");
        logIn("viewer");

        open("/payments/" + payment);
        assertThat(browser.text()).contains("Test Payer");
        assertThat(browser.all("#refund, #cancel, #inquire")).isEmpty();
        open("/payments/" + payment + "/refund");
        assertThat(browser.text()).contains("Your role does not allow this");
    }

    @Test
    void anotherMerchantsOperatorSeesNothing() {
        String payment = staff.shop.paid("stripe");
        logIn("stranger");

        browser.find("#search").sendKeys(payment, Keys.ENTER);
        browser.awaitText("No payment matches");
        for (String page : List.of("", "/payments/" + payment, "/payments/" + payment + "/evidence.zip")) {
            open(page);
            assertThat(browser.text()).contains("There is no such page");
        }
    }

    @Test
    void markupInANameOrANoticeStaysText() {
        String payment = staff.shop.create(
                "stripe", "order", MARKUP, "customer", Map.of("name", MARKUP), "metadata", Map.of(MARKUP, MARKUP));
        for (Notice notice : staff.shop.attempt(payment, Transaction.Status.SUCCEEDED)) {
            Map<String, String> headers = new HashMap<>(notice.headers());
            headers.put("x-note", MARKUP);
            staff.rig.postAll(
                    staff.shop.gateway("stripe"),
                    List.of(new Notice(headers, notice.query(), notice.body(), notice.receivedAt())));
        }
        logIn("admin");

        for (String page : List.of(
                "?q=" + Form.escape(MARKUP), "/" + payment, "/" + payment + "/refund", "/" + payment + "/evidence")) {
            open("/payments" + page);
            assertThat(browser.text()).contains(MARKUP);
            assertThat(browser.all("#planted")).isEmpty();
        }
        assertThat(browser.text()).contains("x-note: " + MARKUP);
    }

    private void logIn(String name) {
        browser.open(staff.rig.url() + "/console/login?lang=en");
        browser.find("[name=name]").sendKeys(name, Keys.TAB, Staff.PASSWORD, Keys.ENTER);
        browser.find("#logout");
    }

    private void open(String page) {
        browser.open(staff.rig.url() + staff.path(page));
    }
}
