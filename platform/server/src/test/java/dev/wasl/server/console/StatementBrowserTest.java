package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.Browser;
import dev.wasl.server.web.Bodies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** An accountant's way from an unknown file to the bank. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class StatementBrowserTest {
    @AutoClose
    private Browser browser;

    @AutoClose
    private Staff staff;

    @BeforeAll
    void start() {
        browser = new Browser();
        staff = new Staff(Map.of());
        browser.open(staff.rig.url() + "/console/login?lang=en");
        browser.find("[name=name]").sendKeys("accountant", Keys.TAB, Staff.PASSWORD, Keys.ENTER);
        browser.find("#logout");
    }

    @Test
    void columnsAreChosenOnceAndThePayoutIsTickedOff(@TempDir Path folder) throws IOException {
        String charge = staff.shop
                .payment(staff.shop.paid("paymob"))
                .at("/charges/0/transaction_id")
                .asText();
        LocalDate today = staff.rig.today();
        Path file = Files.writeString(folder.resolve("paymob.csv"), """
                Merchant report
                Trx;Kind;Gross;Commission;Created;Batch;Paid on;<b id="planted">Note
                %1$s;Sale;150,00;4,25;%2$s;B-7;%2$s;<b id="planted">
                404;Sale;20,00;1,00;%2$s;B-7;%2$s;
                5;Declined;9,00;;%2$s;;;
                """.formatted(
                        charge, today.format(DateTimeFormatter.ofPattern("dd/MM/yyyy"))));

        upload("/reconciliation/upload?provider=paymob&lang=en", file, "Choose the columns");
        assertThat(browser.all("#planted")).isEmpty();
        Map.of(
                        "column_transaction_id",
                        "Trx",
                        "column_type",
                        "Kind",
                        "column_amount",
                        "Gross",
                        "column_fee",
                        "Commission",
                        "column_date",
                        "Created",
                        "column_payout_id",
                        "Batch",
                        "column_payout_date",
                        "Paid on",
                        "date_order",
                        "day_first")
                .forEach((name, value) -> choose("[name=" + name + "]", value));
        browser.find("[name=fixed_currency]").sendKeys("egp");
        confirm("Say below what each word");
        choose("[data-word=Sale]", "charge");
        choose("[data-word=Declined]", "ignore");
        look("columns");
        confirm("Missing in Wasl");
        look("run");
        browser.click("#fees");
        browser.awaitText("After");
        assertThat(browser.text()).contains(charge, "4.25");

        upload("/reconciliation/upload?provider=paymob", file, "Missing in Wasl");
        browser.click("a.row[href*='/cases/']");
        browser.click("#runs");
        browser.awaitText("Comparisons");
        assertThat(browser.all("a.row")).hasSize(2);
        look("runs");

        upload(
                "/payouts/upload?lang=ar",
                Files.writeString(
                        folder.resolve("bank.csv"),
                        "Date,Description,Credit\n%1$s,Paymob B-7,164.75\n%1$s,إيداع نقدي في فرع مدينة نصر من أحد العملاء,500\n"
                                .formatted(today)),
                "نتيجة الكشف البنكي");
        look("ticked");
        browser.click("a.row");
        browser.awaitText("مكوّنات التحويل");
        look("payout");

        open("/payouts/new?lang=en");
        browser.find("[name=amount]").sendKeys("10.50", Keys.TAB, "EGP");
        confirm("The payout was recorded");
        browser.click("[value=cancel]");
        confirm("The payout was undone");
        open("/payouts");
        assertThat(browser.text()).containsSubsequence("Cancelled", "10.50").contains("At the bank", "164.75");
        look("payouts");
    }

    @Test
    void aRefusalIsAPlainSentenceInTheOperatorsLanguage(@TempDir Path folder) throws IOException {
        upload(
                "/reconciliation/upload?lang=ar",
                Files.writeString(folder.resolve("s.csv"), "%PDF-1.4\n"),
                "الملف بصيغة PDF");
        look("refused");
        upload(
                "/reconciliation/upload?lang=en",
                Files.writeString(
                        folder.resolve("s.csv"),
                        "transaction_id,type,amount,currency,date\n7,charge,lots,EGP,2027-01-01"),
                "Look at row 2. The column “amount” has “lots”. That is not an amount.");

        browser.find("[type=file]")
                .sendKeys(Files.write(folder.resolve("large.csv"), new byte[Bodies.MAX_UPLOAD_BYTES + 1])
                        .toString());
        assertThat(browser.find("[type=file]").getDomProperty("validationMessage"))
                .startsWith("The file is larger than 32 MB");
    }

    private void upload(String page, Path file, String expected) {
        open(page);
        browser.find("[type=file]").sendKeys(file.toString());
        confirm(expected);
    }

    private void confirm(String expected) {
        browser.click("#confirm");
        browser.awaitText(expected);
    }

    private void choose(String select, String value) {
        browser.find(select + " [value='" + value + "']").click();
    }

    private void look(String name) {
        assertThat(browser.accessibilityViolations()).as(name).isEmpty();
        List.of(Browser.PHONE, Browser.DESKTOP).forEach(width -> browser.screenshot("statement-" + name, width));
    }

    private void open(String page) {
        browser.open(staff.rig.url() + staff.path(page));
    }
}
