package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.wasl.core.operators.Totp;
import dev.wasl.server.cli.Main;
import dev.wasl.server.cli.Run;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The quick start, in a browser, against a process that {@code wasl init} configured. Every gateway is simulated. */
@Tag("slow")
class FirstRunTest {
    private static final String NAME = "عيادات النيل التخصصية لطب وجراحة الأسنان وتجميل الابتسامة - فرع مدينة نصر";

    @TempDir
    Path folder;

    private final List<Object> violations = new ArrayList<>();
    private Browser browser;
    private String host;

    @Test
    void aNewcomerTakesAPaymentAndSetsUpAMerchantWithoutEditingAFile() throws Exception {
        try (Browser opened = new Browser()) {
            browser = opened;
            Process wasl = initAndServe();
            try {
                String link = firstAdminLink();
                host = link.substring(0, link.indexOf("/console"));
                join(link);
                assertThat(Rig.get(link).status()).isEqualTo(404);
                assertThat(contentOf(folder.resolve("log").toFile())).doesNotContain("/join/");

                browser.click("a.row");
                look("start");
                takeAPayment("shop");
                open("/console/m/shop/settings");
                look("in-file");
                setUpAMerchant();
                takeAPayment("clinic");
                finishItsSettings();
                inviteAndSecure();
                assertThat(violations).isEmpty();
            } finally {
                wasl.destroy();
                wasl.waitFor();
            }
        }
    }

    /** Only the port is changed, since tests share a machine. */
    private Process initAndServe() throws IOException {
        Path file = folder.resolve("wasl.yaml");
        assertThat(Run.run("init", "--config", file.toString()).exit()).isZero();
        Files.writeString(file, Files.readString(file).replace("127.0.0.1:8080", "127.0.0.1:0"));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dwasl.home=" + System.getProperty("wasl.home"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--config",
                        file.toString())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
    }

    private String firstAdminLink() {
        Pattern link = Pattern.compile("http://\\S+/console/join/\\w{26}");
        browser.await(
                "the first admin's link",
                () -> link.matcher(contentOf(folder.resolve("out").toFile(), UTF_8))
                        .find());
        return link.matcher(contentOf(folder.resolve("out").toFile(), UTF_8))
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElseThrow();
    }

    private void join(String link) {
        browser.open(link + "?lang=ar");
        look("join");
        browser.find("[name=name]")
                .sendKeys(
                        "mona.abdelrahman.elsharkawy@nile-dental-clinics.example",
                        Keys.TAB,
                        Staff.PASSWORD,
                        Keys.TAB,
                        Staff.PASSWORD,
                        Keys.ENTER);
        browser.find("#new-merchant");
    }

    private void takeAPayment(String merchant) {
        open("/console/m/" + merchant);
        browser.click("#start");
        browser.find("[name=description]").sendKeys("كشف");
        browser.find("[name=amount]").sendKeys("150", Keys.ENTER);
        browser.find("#open");
        String linkPage = browser.url();
        browser.click("#open");
        browser.click("[name=way][value=card]");
        browser.await(
                "the gateway or a form",
                () -> !browser.all("[value=pay], #continue").isEmpty());
        if (!browser.all("#continue").isEmpty()) {
            browser.all("#name").forEach(box -> box.sendKeys("Test Payer"));
            browser.all("#email").forEach(box -> box.sendKeys("payer@example.com"));
            browser.all("#phone").forEach(box -> box.sendKeys("01001234567"));
            browser.click("#continue");
        }
        browser.click("[value=pay]");
        browser.await("the payer's return", () -> browser.url().contains("/pay/"));
        browser.await("the link to be paid", () -> {
            browser.open(linkPage);
            return !browser.all("h1 [data-state=paid]").isEmpty();
        });
    }

    private void setUpAMerchant() {
        browser.click("#new-merchant");
        browser.find("[name=mode]");
        look("new-merchant");
        browser.find("[name=name]").sendKeys(NAME, Keys.TAB, "clinic", Keys.ENTER);
        browser.click("#add-paymob");
        browser.find("[name='setting.secret_key']:required");
        browser.driver().executeScript("document.querySelector('main form').submit()");
        browser.find("[aria-invalid=true]");
        look("new-account");
        browser.click("[name=simulate]");
        browser.click("#confirm");
        browser.click("#test");
        browser.find("#result.good");
        look("account");
    }

    private void finishItsSettings() throws IOException {
        String settings = "/console/m/clinic/settings";
        open(settings);
        browser.find("[type=file]")
                .sendKeys(Files.writeString(folder.resolve("large.png"), "x".repeat(40_000))
                        .toString());
        browser.click("#upload");
        browser.find("[type=file][aria-invalid=true]")
                .sendKeys(Files.writeString(
                                folder.resolve("logo.svg"),
                                "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='64'><circle cx='32' cy='32' r='30' fill='#7a1f5c'/></svg>")
                        .toString());
        browser.click("#upload");
        browser.await("the logo", () -> "64".equals(browser.find("img.logo").getDomProperty("naturalWidth")));
        look("business");

        open(settings + "/endpoints");
        browser.click("[value=chosen]");
        browser.click("[value='payment.paid']");
        browser.find("[name=url]").sendKeys(host + "/own", Keys.ENTER);
        browser.find("[name=url][aria-invalid=true]");
        look("endpoints");

        open(settings + "/keys");
        browser.click("#confirm");
        String key = browser.find("#secret").getText();
        look("key");
        assertThat(Rig.send(Http.Request.of("GET", host + "/v1/payments").header("Authorization", "Bearer " + key))
                        .expect(200)
                        .at("/data/0/status")
                        .asText())
                .isEqualTo("paid");
        for (String page : List.of("keys", "accounts", "ways")) {
            open(settings + "/" + page);
            look(page);
        }
    }

    private void inviteAndSecure() {
        open("/console/m/clinic/settings/team");
        browser.find("[name=name]").sendKeys("عبد الرحمن", Keys.ENTER);
        browser.click("#close");
        browser.find("[action$=revoke]");
        look("team");

        browser.click("#profile");
        browser.click("#turn-on");
        Totp app = new Totp(new Secret(browser.find("[name=secret]").getDomAttribute("value")));
        look("second-factor");
        browser.find("[name=code]").sendKeys(app.codeAt(Instant.now()), Keys.TAB, Staff.PASSWORD, Keys.ENTER);
        browser.find("#secret");
        for (String page : List.of("profile", "merchants", "payments?q=payer@example.com")) {
            open("/console/" + page);
            look(page.split("\\?", -1)[0]);
        }
    }

    private void open(String path) {
        browser.open(host + path);
    }

    private void look(String name) {

        browser.screenshot("first-run-" + name, Browser.PHONE);
        violations.addAll(browser.accessibilityViolations());
    }
}
