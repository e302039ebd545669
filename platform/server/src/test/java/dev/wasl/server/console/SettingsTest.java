package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Form;
import dev.wasl.spi.call.Http;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An account that is not simulated is first given a loopback {@code base_url} through the API, which the form keeps. */
@Tag("slow")
class SettingsTest {
    @AutoClose
    private static final Staff staff = new Staff(Map.of());

    private static final PartnerApp acme = new PartnerApp(staff.rig, staff.rig.addPartner("acme"));

    private Shop shop;
    private Visitor admin;

    private void onboard(String... providers) {
        shop = acme.onboard(providers);
        admin = staff.visitor(
                staff.member("admin of " + shop.id(), "admin", shop.id()).name());
    }

    private String path(String page) {
        return "/console/m/" + shop.id() + page;
    }

    private Merchant merchant() {
        return staff.rig.merchants().merchant(shop.id()).orElseThrow();
    }

    private JsonNode account(String name) {
        return acme.get("/v1/merchants/" + shop.id() + "/providers/" + name)
                .expect(200)
                .get("settings");
    }

    @Test
    void anAccountsFormHidesItsSecretsKeepsThemAndTestsThem() {
        onboard("stripe");
        Map<String, Object> keys = shop.gateway("stripe").section();
        String page = path("/settings/accounts/stripe");
        assertThat(admin.read(page))
                .contains("Secret key", "One is saved", "/webhooks/stripe")
                .doesNotContain(
                        keys.get("secret_key").toString(),
                        keys.get("webhook_secret").toString());

        assertThat(admin.submit(
                                page,
                                "display_name",
                                "بطاقة",
                                "setting.webhook_secret",
                                "whsec_theNextOne0123456789",
                                "keep.webhook_secret",
                                "on")
                        .statusCode())
                .isEqualTo(303);
        assertThat(account("stripe").get("webhook_secret")).hasSize(2);
        assertThat(account("stripe").get("rate_limit").asInt()).isEqualTo(10_000);
        assertThat(shop.status(shop.paid("stripe"))).isEqualTo("paid");
        assertThat(admin.submit(page + "/test").body()).contains("The gateway accepts the keys");
        admin.submit(page, "drop.webhook_secret", "on");
        assertThat(account("stripe").get("webhook_secret")).hasSize(1);

        HttpResponse<String> refused = admin.submit(page, "setting.secret_key", "sk_live_ofAnotherMode");
        assertThat(refused.statusCode()).isEqualTo(422);
        assertThat(refused.body())
                .containsOnlyOnce("aria-invalid=\"true\"")
                .contains("type any new ones again")
                .doesNotContain("ofAnotherMode");

        shop.gateway("stripe")
                .intercept((request, gateway) -> new Http.Response(
                        401,
                        Map.of(),
                        "{\"error\":{\"type\":\"invalid_request_error\",\"message\":\"Invalid API Key\"}}"
                                .getBytes(UTF_8)));
        assertThat(admin.submit(page + "/test").body()).contains("The keys were refused");
        assertThat(admin.read(path("/activity?lang=ar")))
                .contains("حفظ حساب بوابة", "الاسم الظاهر للعملاء")
                .doesNotContain("theNextOne");
    }

    @Test
    void aSectionIsTypedAsLines() {
        onboard("paymob");
        String page = path("/settings/accounts/paymob");
        JsonNode saved = account("paymob");
        Map<String, Object> form = admin.form(
                page,
                "setting.region",
                "egypt",
                "setting.public_key",
                saved.get("public_key").asText(),
                "setting.integrations",
                "card 1");
        assertThat(admin.post(page, form).body()).contains("a colon");
        form.put("setting.integrations", "card: 11\r\n\r\n kiosk = 22 ");
        assertThat(admin.post(page, form).statusCode()).isEqualTo(303);
        assertThat(account("paymob").get("integrations")).hasToString("{\"card\":\"11\",\"kiosk\":\"22\"}");
    }

    @Test
    void aRefusedFormKeepsALongCertificateAndForgetsItsKey() {
        onboard();
        String certificate = "-----BEGIN CERTIFICATE-----\n" + ("A".repeat(64) + "\n").repeat(60);
        HttpResponse<String> withoutHost = admin.submit(
                path("/settings/add-account/iso8583"),
                "account",
                "bank",
                "setting.tls_certificate",
                certificate,
                "setting.tls_key",
                "a private key");
        assertThat(withoutHost.statusCode()).isEqualTo(422);
        assertThat(withoutHost.body()).contains(certificate + "</textarea>").doesNotContain("a private key");
    }

    @Test
    void accountsAreAddedRankedAndRemoved() {
        onboard();
        String add = path("/settings/add-account/stripe");
        for (String name : List.of("stripe", "stripe_2")) {
            assertThat(admin.read(add)).contains("value=\"" + name + "\"");
            assertThat(admin.submit(add, "account", name, "simulate", "on").statusCode())
                    .isEqualTo(303);
        }
        assertThat(admin.submit(add, "account", "stripe", "simulate", "on").statusCode())
                .isEqualTo(409);
        admin.submit(path("/settings/add-account/fawry"), "account", "fawry", "simulate", "on");

        String ways = path("/settings/ways");
        assertThat(admin.submit(ways).body()).contains("at least one account");
        admin.submit(
                ways,
                "way.fawry.place",
                "1",
                "way.fawry.account.fawry",
                "1",
                "way.card.place",
                "٢",
                "way.card.account.stripe",
                "5",
                "way.card.account.stripe_2",
                "2");
        assertThat(acme.get("/v1/merchants/" + shop.id()).expect(200).get("ways"))
                .hasToString("{\"fawry\":[\"fawry\"],\"card\":[\"stripe_2\",\"stripe\"]}");
        admin.submit(ways, "way.card.by", "share", "way.card.account.stripe", "3", "way.card.account.stripe_2", "1");
        assertThat(merchant().ways().get("card"))
                .map(account -> account.provider() + account.weight())
                .containsExactlyInAnyOrder("stripe3", "stripe_21");

        String remove = path("/settings/accounts/stripe_2/remove");
        assertThat(admin.submit(remove).body()).contains("first empty its boxes");
        admin.submit(ways, "automatic", "1");
        admin.submit(remove);
        assertThat(merchant().accounts()).containsOnlyKeys("stripe", "fawry");
    }

    @Test
    void aKeyIsShownOnceHasItsScopesAndCanBeRevoked() {
        onboard();
        String page = path("/settings/keys");
        assertThat(admin.submit(page).body()).contains("Choose what the key may do");
        Map<String, Object> form = admin.form(page, "name", "<b>till</b>", "scopes", "read");
        String key = Visitor.secretIn(admin.post(page, form));
        assertThat(admin.read(
                        admin.post(page, form).headers().firstValue("Location").orElseThrow()))
                .contains("shown only once", "&lt;b&gt;till")
                .doesNotContain(key);

        PartnerApp app = new PartnerApp(staff.rig, key);
        assertThat(List.of(
                        app.get("/v1/payments").status(),
                        app.send("POST", "/v1/payments", Map.of()).status()))
                .containsExactly(200, 403);
        JsonNode keys =
                acme.get("/v1/merchants/" + shop.id() + "/keys").expect(200).get("data");
        assertThat(keys).hasSize(2);
        admin.submit(page + "/" + keys.get(1).get("id").asText() + "/remove");
        assertThat(app.get("/v1/payments").status()).isEqualTo(401);
        assertThat(admin.read(path("/activity")))
                .containsSubsequence(
                        "Revoked an API key",
                        key.substring(key.length() - 4),
                        "Made an API key",
                        "Read",
                        "the partner acme");
    }

    @Test
    void anEndpointsSecretIsShownOnceAndItTakesATestEvent() {
        onboard();
        String list = path("/settings/endpoints");
        assertThat(admin.submit(list, "url", shop.endpointUrl() + "/2", "which", "chosen")
                        .body())
                .contains("Choose at least one event");
        String secret = Visitor.secretIn(
                admin.submit(list, "url", shop.endpointUrl() + "/2", "which", "chosen", "events", "payment.paid"));
        assertThat(merchant().endpoints().get(1).events()).containsExactly("payment.paid");
        String page = list + "/" + merchant().endpoints().get(1).id();
        assertThat(admin.read(page)).doesNotContain(secret);

        assertThat(admin.submit(page + "/test").body()).contains("Your app took the test event");
        assertThat(shop.deliveries()).hasSize(1);
        shop.endpointAnswers(request -> new Http.Response(500, Map.of(), new byte[0]));
        assertThat(admin.submit(page + "/test").body()).contains("did not take", "HTTP 500");

        assertThat(Visitor.secretIn(admin.submit(page + "/rotate")))
                .startsWith("whsec_")
                .isNotEqualTo(secret);
        admin.submit(page + "/remove");
        assertThat(merchant().endpoints()).hasSize(1);
    }

    @Test
    void theLogNamesOnlyWhatChangedInTheBusiness() {
        onboard();
        Map<String, Object> form = admin.form(
                path("/settings"), "name", shop.id(), "timezone", "Africa/Cairo", "surplus", "hold", "color", "purple");
        assertThat(admin.post(path("/settings"), form).body()).contains("Type a colour", "value=\"purple\"");
        form.put("color", "#7a1f5c");
        admin.post(path("/settings"), form);
        assertThat(merchant().brand().color()).isEqualTo(0x7a1f5c);
        assertThat(merchant().holdsSurplus()).isTrue();
        assertThat(admin.read(path("/activity")))
                .contains("\"><span><bdi>Colour</bdi></span><span><bdi>Surplus money</bdi></span></td>");
    }

    @Test
    void aPartnersStaffMakeAndSuspendItsMerchantsAndSeeNoOthers() {
        onboard();
        staff.rig.addPartner("rival");
        Visitor ours = staff.visitor(
                staff.member("acme's admin", "admin", "partner:acme").name());
        Visitor rival = staff.visitor(
                staff.member("rival's admin", "admin", "partner:rival").name());
        String create = "/console/merchants/new";
        assertThat(ours.submit(create, "id", staff.shop.id(), "name", "Taken", "mode", "test", "timezone", "UTC")
                        .body())
                .contains("That id is taken");
        assertThat(ours.submit(create, "id", "clinic", "name", "عيادة النيل", "mode", "test", "timezone", "UTC")
                        .statusCode())
                .isEqualTo(303);
        acme.get("/v1/merchants/clinic").expect(200);
        assertThat(ours.read("/console/merchants?text=" + Form.escape("النيل"))).contains("/m/clinic");
        assertThat(rival.read("/console/merchants")).doesNotContain("/m/");
        assertThat(List.of(rival.get(path("/settings")), ours.get(staff.path("")), admin.get(create)))
                .map(HttpResponse::statusCode)
                .containsExactly(404, 404, 403);

        ours.submit(path("/settings/suspension"));
        assertThat(admin.post(path("/settings/suspension?resume=1"), admin.form(path("/settings")))
                        .statusCode())
                .isEqualTo(403);
        assertThat(admin.read(path(""))).contains("is suspended");
        ours.submit(path("/settings/suspension?resume=1"));
        assertThat(merchant().suspended()).isFalse();

        staff.rig.reconfigure(config -> ((Map<?, ?>) config.get("partners")).remove("rival"));
        assertThat(rival.get("/console/merchants").statusCode()).isEqualTo(303);
    }

    @Test
    void everySettingsRouteIsForTheMerchantsAdminAndNoneChangesAMerchantInTheFile() {
        onboard();
        Visitor accountant =
                staff.visitor(staff.member("books", "accountant", shop.id()).name());
        Visitor ofFile = staff.visitor("admin");
        assertThat(ofFile.read(staff.path("/settings")))
                .contains("can only be changed there")
                .doesNotContain(staff.shop.apiKey(), staff.shop.endpointSecret());
        Map<String, Object> theirs = accountant.form(path(""), "key", "k");
        Map<String, Object> others = ofFile.form(staff.path(""), "key", "k");
        List<String> routes = staff.rig.host().routes().stream()
                .filter(route -> route.contains("{merchant}/settings"))
                .toList();
        assertThat(routes).hasSizeGreaterThan(30).allSatisfy(route -> {
            String page = route.substring(route.indexOf("/settings")).replace("{id}", "any");
            boolean post = route.startsWith("POST");
            assertThat((post ? accountant.post(path(page), theirs) : accountant.get(path(page))).statusCode())
                    .isEqualTo(403);
            assertThat((post ? ofFile.post(path(page), others) : ofFile.get(path(page))).statusCode())
                    .isEqualTo(404);
            if (post) {
                assertThat(admin.post(path(page), theirs).statusCode()).isEqualTo(403);
            }
            if (post && !page.contains("/team")) {
                assertThat(ofFile.post(staff.path(page), others).body()).contains("can only be changed there");
            }
        });
    }

    @Test
    void everyBundledSettingHasArabicHelp() {
        Messages arabic = new Messages("setting_help", Language.ARABIC);
        assertThat(Rig.providers().stream()
                        .flatMap(provider -> provider.describeSettings().stream()
                                .map(setting -> provider.id() + "." + setting.name())))
                .allMatch(arabic::has);
    }
}
