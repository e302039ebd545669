package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.Shop;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SavedCardBrowserTest {
    private static final String CUSTOMER = "<b id=planted>عضوية النادي الرياضي للعائلة الكبيرة رقم ٤٢";

    @Test
    void thePayerIsToldAndAnAccountantRemovesTheCard() {
        try (Staff staff = new Staff(Map.of());
                Browser browser = new Browser()) {
            Shop shop = staff.shop;
            String first = shop.create("stripe", "save", true, "customer", Map.of("id", CUSTOMER));
            show(browser, payerPage(staff, first), "#saving", "card-saving");
            shop.pay(first);
            String card = shop.payment(first).get("payment_method").asText();
            String second = shop.create(null, "payment_method", card, "amount", 15_065);
            show(browser, payerPage(staff, second), "#authenticate #retry", "card-authenticate");
            shop.importCard("paymob", "c2");

            Visitor viewer = staff.visitor("viewer");
            assertThat(viewer.read(staff.path("/cards?customer=c2"))).doesNotContain("4242", "/remove");
            assertThat(viewer.get(staff.path("/cards/" + card + "/remove")).statusCode())
                    .isEqualTo(403);
            assertThat(staff.visitor("stranger")
                            .get("/console/m/" + staff.other.id() + "/cards/" + card + "/remove")
                            .statusCode())
                    .isEqualTo(404);

            browser.open(staff.rig.url() + "/console/login");
            browser.find("[name=name]").sendKeys("accountant");
            browser.find("[name=password]").sendKeys(Staff.PASSWORD + "\n");
            browser.find("#logout");
            show(browser, staff.rig.url() + staff.path("/payments/" + second), "#verdict", "card-payment");
            show(browser, staff.rig.url() + staff.path("/cards"), "table", "cards");
            assertThat(browser.all("#planted")).isEmpty();
            browser.click("a[href$='" + card + "/remove']");
            browser.click("#confirm");
            browser.awaitText("The card was removed");

            assertThat(shop.get("/v1/payment_methods/" + card).status()).isEqualTo(404);
        }
    }

    private static String payerPage(Staff staff, String payment) {
        return staff.rig.url()
                + URI.create(staff.shop.payment(payment).get("checkout_url").asText())
                        .getRawPath();
    }

    private static void show(Browser browser, String url, String expected, String name) {
        for (String language : List.of("ar", "en")) {
            browser.open(url + "?lang=" + language);
            browser.find(expected);
            browser.screenshot(name + "-" + language, language.equals("ar") ? Browser.PHONE : Browser.DESKTOP);
            assertThat(browser.accessibilityViolations()).as(name).isEmpty();
        }
    }
}
