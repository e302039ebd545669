package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.demo.Demo;
import dev.wasl.server.rig.Browser;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Follows the console's links through the demo's month, and looks at one page of each kind. */
@Tag("slow")
class EveryPageTest {
    private static final int MAX_PAGES = 90;
    private static final Pattern LOGIN = Pattern.compile("(http\\S+/console) \\(name (\\S+), password (\\S+)\\)");
    private static final Pattern DOWNLOAD = Pattern.compile("\\.(csv|xlsx|zip)|format=|lang=|after=|/notices/");

    /** Code, and what is isolated as a value, are somebody else's words. A sentence is found even among values. */
    private static final String ENGLISH = """
        const page = document.body.cloneNode(true);
        page.querySelectorAll('code, pre, [lang=en], .clamped').forEach(node => node.remove());
        const sentences = page.textContent.match(/.{0,20}\\b(the|is|was|not|must|cannot|failed)\\b.{0,20}/g) ?? [];
        page.querySelectorAll('bdi, [dir=ltr], [dir=auto]').forEach(node => node.remove());
        return sentences.concat(page.textContent.replace(/\\u2068[^\\u2069]*\\u2069/g, '').match(/\\b[A-Za-z][a-z_.]{3,}\\b/g) ?? []);""";

    private static final Set<String> NAMES =
            Set.of("Excel", "hledger", "Kashier", "Paymob", "Stripe", "Zarinpal", "secrets_key");

    @Test
    void eachIsAccessibleFitsAPhoneAndSpeaksArabic() {
        StringBuilder printed = new StringBuilder();
        try (Browser browser = new Browser();
                Demo demo = new Demo(Clock.systemUTC())) {
            demo.start(0, printed::append);
            MatchResult login = LOGIN.matcher(printed).results().findFirst().orElseThrow();
            browser.open(login.group(1));
            browser.find("[name=name]").sendKeys(login.group(2));
            browser.find("[name=password]").sendKeys(login.group(3), Keys.ENTER);
            browser.await("the console opens", () -> !browser.url().contains("/login"));

            Set<String> kinds = new HashSet<>();
            Deque<String> links =
                    new ArrayDeque<>(List.of(login.group(1) + "/m/bunn/payments?status=paid", browser.url()));
            SoftAssertions softly = new SoftAssertions();
            while (!links.isEmpty() && kinds.size() < MAX_PAGES) {
                String url = links.remove();
                if (url.startsWith(login.group(1)) && !DOWNLOAD.matcher(url).find() && kinds.add(kindOf(url))) {
                    look(browser, url, softly);
                    ((List<?>) browser.driver()
                                    .executeScript("return [...document.links].map(link => link.href.split('#')[0])"))
                            .forEach(link -> links.add((String) link));
                }
            }
            softly.assertAll();
            assertThat(kinds).hasSizeBetween(25, MAX_PAGES - 1);
        }
    }

    private static void look(Browser browser, String url, SoftAssertions softly) {
        String kind = kindOf(url);
        for (String language : List.of("en", "ar")) {
            browser.open(url + (url.contains("?") ? "&" : "?") + "lang=" + language);
            for (int width : List.of(Browser.DESKTOP, Browser.PHONE)) {
                softly.check(() -> browser.screenshot(kind + "-" + language, width));
            }
        }
        softly.assertThat(browser.accessibilityViolations()).as(kind).isEmpty();
        softly.assertThat(((List<?>) browser.driver().executeScript(ENGLISH))
                        .stream()
                                .filter(word -> !NAMES.contains(word))
                                .distinct()
                                .toList())
                .as("English in " + kind)
                .isEmpty();
    }

    private static String kindOf(String url) {
        return URI.create(url)
                .getPath()
                .replaceAll("_[0-9A-Za-z]{16,}", "")
                .replaceAll("/accounts/\\w+", "/account")
                .substring(1)
                .replace('/', '-');
    }
}
