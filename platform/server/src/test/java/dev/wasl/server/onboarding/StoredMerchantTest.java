package dev.wasl.server.onboarding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wasl.core.deliveries.WebhookSignature;
import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.Page;
import dev.wasl.server.backup.Backup;
import dev.wasl.server.cli.Run;
import dev.wasl.server.config.StarterConfig;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StoredMerchantTest extends RigTest {
    private PartnerApp acme;

    @BeforeAll
    void addPartner() {
        acme = new PartnerApp(rig, rig.addPartner("acme"));
    }

    @Test
    void anOnboardedMerchantTakesAPaymentAndHearsOfIt() {
        Shop clinic = acme.onboard("stripe");

        String payment = clinic.paid("stripe");

        assertThat(clinic.status(payment)).isEqualTo("paid");
        assertThat(signers(clinic.deliveries("payment.paid", payment).get(0), clinic.endpointSecret()))
                .hasSize(1);
        JsonNode account = acme.get(path(clinic, "/providers/stripe")).expect(200);
        assertThat(account.get("webhook_url").asText()).isEqualTo(rig.url() + "/webhooks/stripe");
        assertThat(account.at("/settings/secret_key").asText()).isEqualTo(Secret.MASK);
        assertThat(rig.core()
                        .activity()
                        .newest(clinic.id(), Activity.Filter.NONE, new Page.Request(null, 10))
                        .data())
                .map(entry -> entry.operator() + " " + entry.action())
                .containsExactly(
                        "partner:acme add_endpoint",
                        "partner:acme add_key",
                        "partner:acme save_account",
                        "partner:acme create_merchant");
    }

    @Test
    void anotherHostTakesUpChangesAndBuildsOnlyWhatChanged() {
        Shop untouched = acme.onboard("stripe");
        Host other = rig.addHost();
        Merchant before = other.installation()
                .deployment()
                .merchants()
                .merchant(untouched.id())
                .orElseThrow();
        Shop clinic = acme.onboard();
        IntSupplier status = () -> clinic.send(Http.Request.of("GET", other.localUrl() + "/v1/payments"))
                .status();

        Eventually.holds(
                "the other host knows the key",
                () -> other.installation()
                        .deployment()
                        .merchants()
                        .withKey(ApiKey.hash(clinic.apiKey()))
                        .isPresent());
        assertThat(status.getAsInt()).isEqualTo(200);
        String key =
                acme.get(path(clinic, "/keys")).expect(200).at("/data/0/id").asText();
        acme.send("DELETE", path(clinic, "/keys/" + key), null).expect(200);

        assertThat(clinic.get("/v1/payments").status()).isEqualTo(401);
        Eventually.holds("the other host has dropped the key", () -> status.getAsInt() == 401);
        assertThat(other.installation().deployment().merchants().merchant(untouched.id()))
                .containsSame(before);

        Author author = new Author("test", "", null);
        AtOnce.run(
                8,
                i -> (i % 2 == 0 ? other : rig.host())
                        .installation()
                        .merchantSettings()
                        .keys()
                        .add(clinic.id(), List.of("read"), null, author));
        assertThat(acme.get(path(clinic, "/keys")).expect(200).get("data")).hasSize(8);
        rig.stop(other);
    }

    @Test
    void aSuspendedMerchantTakesNoNewPaymentWhileNoticesAndRefundsGoOn() {
        Shop clinic = acme.onboard("stripe");
        Map<String, Object> request = Shop.request("stripe");
        String payment =
                clinic.post("/v1/payments", request, "Idempotency-Key", "first").expectId(202);
        rig.settle();

        acme.send("PATCH", path(clinic, ""), Map.of("suspended", true)).expect(200);

        assertThat(clinic.post("/v1/payments", Shop.request("stripe")).problem())
                .isEqualTo("409 merchant_suspended");
        assertThat(clinic.post("/v1/orders", Shop.request(null)).problem()).isEqualTo("409 merchant_suspended");
        clinic.post("/v1/payments", request, "Idempotency-Key", "first").expect(202);
        clinic.pay(payment);
        clinic.refund(payment, null).expect(202);
        clinic.hearAll();
        assertThat(clinic.eventTypes(payment)).contains("payment.paid", "refund.succeeded");
        acme.send("PATCH", path(clinic, ""), Map.of("suspended", false)).expect(200);
        clinic.create("stripe");
    }

    @Test
    void twoAccountsAtOneGatewayShareItsWebhookUrl() {
        Shop clinic = acme.onboard("paymob");
        try (FakeGateway<?> second = new FakeGateway<>(
                rig.host()
                        .installation()
                        .plugins()
                        .registry()
                        .provider("paymob")
                        .orElseThrow(),
                "second",
                rig.clock())) {
            assertThat(acme.putAccount(clinic, "paymob_uae", second, "plugin", "paymob")
                            .expect(200)
                            .get("webhook_url")
                            .asText())
                    .endsWith("/webhooks/paymob");

            for (String url : List.of("paymob", "paymob/" + clinic.id(), "paymob_uae/" + clinic.id())) {
                String payment = clinic.create("paymob_uae");
                second.till()
                        .attempt(
                                second.till()
                                        .find(clinic.stored(payment)
                                                .latestCheckout()
                                                .reference())
                                        .orElseThrow()
                                        .number(),
                                Transaction.Status.SUCCEEDED);
                second.takeNotices()
                        .forEach(notice -> rig.post(rig.host(), url, notice).expect(200));
                rig.settle();
                assertThat(clinic.status(payment)).isEqualTo("paid");
            }
            assertThat(clinic.status(clinic.paid("paymob"))).isEqualTo("paid");
            assertThat(acme.putAccount(clinic, "paymob_uae", clinic.gateway("stripe"), "plugin", "stripe")
                            .expect(422)
                            .get("detail")
                            .asText())
                    .contains("cannot become another");
        }
    }

    /** It comes first, since a few accounts are searched in another way than many. */
    @Order(1)
    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aMerchantWithAnothersSigningSecretIsToldNothingAndGetsOnlyItsOwnNotices(int otherAccounts) {
        Shop copier = acme.onboard("stripe");
        for (int i = 0; i < otherAccounts; i++) {
            acme.send("PUT", path(copier, "/providers/other" + i), Map.of("plugin", "stripe", "simulate", true))
                    .expect(200);
        }
        Shop owner = acme.onboard("stripe");
        Object secret = owner.gateway("stripe").section().get("webhook_secret");
        Object own = copier.gateway("stripe").section().get("webhook_secret");

        assertThat(acme.putAccount(copier, "stripe", copier.gateway("stripe"), "webhook_secret", List.of(own, secret))
                        .expect(200)
                        .get("problem")
                        .isNull())
                .isTrue();
        FakeGateway.Foreign sale = owner.gateway("stripe").openForeign(Money.of(15_000, "EGP"));

        String tracked = owner.create("stripe", "gateway_reference", sale.gatewayReference());
        String claimed = copier.create("stripe", "gateway_reference", sale.gatewayReference());
        owner.gateway("stripe").till().attempt(sale.sale().number(), Transaction.Status.SUCCEEDED);
        owner.hearAll();

        assertThat(List.of(owner.status(tracked), copier.status(claimed))).containsExactly("paid", "pending");
        assertThat(owner.status(owner.paid("stripe"))).isEqualTo("paid");
        String payment = copier.create("stripe");
        for (Notice notice : copier.attempt(payment, Transaction.Status.SUCCEEDED)) {
            rig.post(rig.host(), "stripe", owner.signedByStripe(new String(notice.body(), UTF_8)))
                    .expect(200);
        }
        assertThat(copier.status(payment)).isEqualTo("paid");
    }

    @Test
    void aGatewayOfAMerchantsOwnChoosingIsNotAskedAboutOthersNotices() {
        Shop other = acme.onboard("paypal");
        Shop owner = acme.onboard("paypal");
        String payment = owner.create("paypal", "currency", "USD");
        Notice notice = owner.attempt(payment, Transaction.Status.SUCCEEDED).get(0);
        Notice unknown = new Notice(notice.headers(), "", "{}".getBytes(UTF_8), notice.receivedAt());

        rig.post(rig.host(), "paypal", notice).expect(200);
        assertThat(rig.post(rig.host(), "paypal", unknown).status()).isEqualTo(401);

        assertThat(other.gateway("paypal").requests()).isEmpty();
        assertThat(acme.get(path(owner, "/providers/paypal"))
                        .expect(200)
                        .get("webhook_url")
                        .asText())
                .endsWith("/paypal/" + owner.id());
    }

    @Test
    void badSettingsAreRefusedByNameAndChangeNothing() {
        Shop clinic = acme.onboard("stripe");
        FakeGateway<?> stripe = clinic.gateway("stripe");
        acme.send("POST", "/v1/merchants", Map.of("id", "real", "mode", "live")).expect(201);
        acme.send("PATCH", path(clinic, ""), Map.of("ways", Map.of("card", List.of("stripe"))))
                .expect(200);
        long version = version();

        assertThat(Stream.of(
                                acme.send("POST", "/v1/merchants", Map.of("id", "a/b", "mode", "test")),
                                acme.send("PATCH", path(clinic, ""), Map.of("timezone", "Mars/Olympus")),
                                acme.send("PATCH", path(clinic, ""), Map.of("mode", "live")),
                                acme.send("PATCH", path(clinic, ""), Map.of("logo", "logo.png")),
                                acme.send("DELETE", path(clinic, "/providers/stripe"), null),
                                acme.putAccount(clinic, "stripe", stripe, "secret_key", ""),
                                acme.putAccount(clinic, "stripe", stripe, "colour", "red"),
                                acme.putAccount(clinic, "stripe", stripe, "concurrency", 65),
                                acme.putAccount(clinic, "stripe", stripe, "backlog_limit", 100_001),
                                acme.putAccount(clinic, "stripe", stripe, "call_timeout", "1h"),
                                acme.putAccount(
                                        clinic,
                                        "stripe",
                                        stripe,
                                        "secret_key",
                                        Secret.MASK,
                                        "base_url",
                                        clinic.endpointUrl()),
                                acme.putAccount(clinic, "fawry", stripe, "plugin", "stripe"),
                                acme.putAccount(clinic, "wallet", stripe, "plugin", "stripe"),
                                acme.putAccount(clinic, "unheard_of", stripe),
                                acme.send("PUT", "/v1/merchants/real/providers/stripe", stripe.section()),
                                acme.send("POST", path(clinic, "/keys"), Map.of("scopes", List.of("root"))),
                                acme.send("POST", path(clinic, "/endpoints"), Map.of("url", clinic.endpointUrl())),
                                acme.send("POST", path(clinic, "/endpoints"), Map.of("url", "ftp://127.0.0.1/")))
                        .map(reply -> reply.expect(422).get("detail").asText().split(" ", 2)[0]))
                .containsExactly(
                        "id",
                        "timezone",
                        "mode",
                        "logo",
                        "ways.card",
                        "secret_key",
                        "colour",
                        "concurrency",
                        "backlog_limit",
                        "call_timeout",
                        "secret_key",
                        "plugin",
                        "providers.wallet",
                        "providers.unheard_of",
                        "base_url",
                        "scopes",
                        "endpoints",
                        "url");
        assertThat(version()).isEqualTo(version);
    }

    @Test
    void aPatchChangesOnlyWhatItNamesAndPlaceholdersStayText() {
        Shop clinic = acme.onboard();
        acme.send(
                        "PATCH",
                        path(clinic, ""),
                        Map.of("name", "${HOME} ${file:x}", "color", "#123", "logo", "data:image/png;base64,bG9nbw=="))
                .expect(200);

        JsonNode patched = acme.send("PATCH", path(clinic, ""), Collections.singletonMap("color", null))
                .expect(200);

        assertThat(Stream.of("name", "color", "timezone", "has_logo")
                        .map(field -> patched.get(field).asText()))
                .containsExactly("${HOME} ${file:x}", "null", "Africa/Cairo", "true");
        assertThat(clinic.get("/brands/" + clinic.id() + "/logo").response().text())
                .isEqualTo("logo");
    }

    @Test
    void anIdCannotBeTakenFromAnotherMerchantNorAMerchantReachedByAnotherPartner() {
        Shop clinic = acme.onboard();
        PartnerApp rival = new PartnerApp(rig, rig.addPartner("rival"));
        Shop gone = rig.addShop();
        rig.reconfigure(config -> ((Map<?, ?>) config.get("merchants")).remove(gone.id()));

        for (Shop taken : List.of(clinic, shop, gone)) {
            assertThat(rival.send("POST", "/v1/merchants", Map.of("id", taken.id(), "mode", "test"))
                            .problem())
                    .isEqualTo("409 already_exists");
            assertThat(rival.send("POST", path(taken, "/keys"), Map.of("scopes", List.of("read")))
                            .problem())
                    .isEqualTo("404 not_found");
        }
        assertThat(rival.get("/v1/merchants").expect(200).get("data")).isEmpty();
    }

    @Test
    @SuppressWarnings("unchecked")
    void theFileMayHaveSeveralAccountsAtOneGatewayButNotAStoredMerchantsId() {
        Shop clinic = acme.onboard();
        Shop written = rig.addShop(
                "providers",
                Map.of("stripe", Map.of("simulate", true), "stripe_us", Map.of("plugin", "stripe", "simulate", true)));
        rig.reconfigure(
                config -> ((Map<String, Object>) config.get("merchants")).put(clinic.id(), Map.of("mode", "test")));

        String payment = written.create("stripe_us");
        written.post("/v1/test/payments/" + payment + "/pay", Map.of()).expect(200);

        assertThat(written.status(payment)).isEqualTo("paid");
        assertThat(rig.host().installation().deployment().faults())
                .singleElement()
                .matches(fault -> fault.message().contains("a stored merchant has that id"));
        clinic.get("/v1/payments").expect(200);
        rig.reconfigure(config -> ((Map<?, ?>) config.get("merchants")).remove(clinic.id()));
    }

    @Test
    void aRepeatMakesNothingTwiceAndShowsNoSecretAgain() {
        Shop clinic = acme.onboard();
        Map<String, Map<String, Object>> requests =
                Map.of("key", Map.of("scopes", List.of("read")), "secret", Map.of("url", clinic.endpointUrl() + "/2"));

        requests.forEach((field, body) -> {
            String list = path(clinic, field.equals("key") ? "/keys" : "/endpoints");
            JsonNode first =
                    acme.send("POST", list, body, "Idempotency-Key", "once").expect(201);
            JsonNode repeat =
                    acme.send("POST", list, body, "Idempotency-Key", "once").expect(201);
            assertThat(first.get(field).isTextual()).isTrue();
            assertThat(repeat).isEqualTo(((ObjectNode) first).putNull(field));
            assertThat(acme.get(list).expect(200).get("data")).hasSize(2);
        });
    }

    @Test
    void aRotatedSecretSignsBesideTheNewOneForADay() {
        Shop clinic = acme.onboard();
        String endpoint = path(
                clinic,
                "/endpoints/"
                        + acme.get(path(clinic, "/endpoints"))
                                .expect(200)
                                .at("/data/0/id")
                                .asText());
        String fresh = acme.send("POST", endpoint + "/rotate", null)
                .expect(200)
                .get("secret")
                .asText();

        acme.send("POST", endpoint + "/test", null).expect(200);
        rig.clock().advance(Duration.ofDays(1));
        acme.send("POST", endpoint + "/test", null).expect(200);

        assertThat(clinic.deliveries())
                .map(delivery -> signers(delivery, fresh, clinic.endpointSecret()))
                .containsExactly(List.of(fresh, clinic.endpointSecret()), List.of(fresh));
    }

    @Test
    void aPrivateAddressIsRefusedWhenItIsSavedAndWhenItIsConnectedTo(@TempDir Path folder) {
        Shop clinic = acme.onboard("stripe");
        Shop neverCalled = acme.onboard("stripe");
        String payment = clinic.create("stripe");
        assertThat(check(clinic).get("result").asText()).isEqualTo("ok");
        int calls = clinic.gateway("stripe").requests().size();
        rig.reconfigure(config -> config.remove("allow_private_urls"));
        try {
            Stream.of(
                            acme.putAccount(clinic, "stripe", clinic.gateway("stripe")),
                            acme.send("POST", path(clinic, "/endpoints"), Map.of("url", clinic.endpointUrl() + "/2")),
                            acme.send(
                                    "PATCH",
                                    path(clinic, ""),
                                    Map.of("alerts", Map.of("webhook", clinic.endpointUrl()))))
                    .forEach(reply -> assertThat(reply.expect(422).toString()).contains("allow_private_urls"));

            clinic.pay(payment);
            Stream.of(clinic, neverCalled)
                    .forEach(each ->
                            assertThat(check(each).get("detail").asText()).contains("allow_private_urls"));

            assertThat(Run.run(
                                    "certify",
                                    "--config",
                                    rig.configFile().toString(),
                                    "--merchant",
                                    neverCalled.id(),
                                    "--provider",
                                    "stripe",
                                    "--wait",
                                    "1",
                                    "--out",
                                    folder.resolve("out.json").toString())
                            .out())
                    .contains("Trying " + neverCalled.id() + "/stripe", "0 held");

            assertThat(clinic.deliveries()).isEmpty();
            assertThat(clinic.gateway("stripe").requests()).hasSize(calls);
            assertThat(neverCalled.gateway("stripe").requests()).isEmpty();
            assertThat(shop.deliveries("payment.paid", shop.paid("stripe"))).hasSize(1);
        } finally {
            rig.reconfigure(config -> config.put("allow_private_urls", Rig.LOOPBACK));
        }
    }

    @Test
    void noSecretIsInTheLogOrABackupAndAMaskKeepsTheSavedOne(@TempDir Path folder) throws IOException {
        Shop clinic;
        String kept;
        try (LogTap log = new LogTap()) {
            clinic = acme.onboard("stripe");
            JsonNode shown = acme.get(path(clinic, "/providers/stripe")).expect(200);
            acme.send(
                            "PUT",
                            path(clinic, "/providers/stripe"),
                            new ObjectMapper().convertValue(shown.get("settings"), Map.class),
                            "Idempotency-Key",
                            "k")
                    .expect(200);
            assertThat(clinic.status(clinic.paid("stripe"))).isEqualTo("paid");
            kept = log.text() + shown;
        }
        Backup.write(rig.core().database(), folder.resolve("backup.zip"), rig.clock());
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(folder.resolve("backup.zip")))) {
            while (zip.getNextEntry() != null) {
                kept += new String(zip.readAllBytes(), UTF_8);
            }
        }

        Map<String, Object> stripe = clinic.gateway("stripe").section();
        for (Object secret : List.of(
                clinic.apiKey(), clinic.endpointSecret(), stripe.get("secret_key"), stripe.get("webhook_secret"))) {
            assertThat(kept)
                    .contains(clinic.id())
                    .doesNotContain(
                            secret.toString(),
                            HexFormat.of().formatHex(secret.toString().getBytes(UTF_8)));
        }
    }

    @Test
    void aWrongKeyHoldsStoredMerchantsBackAndRotationMovesThemToANewOne() {
        Shop clinic = acme.onboard("stripe");
        String payment = clinic.create("stripe");
        List<Notice> notices = clinic.attempt(payment, Transaction.Status.SUCCEEDED);
        String newKey = StarterConfig.newSecretsKey();

        rig.reconfigure(config -> config.put("secrets_key", newKey));

        assertThat(rig.post(rig.host(), "stripe", notices.get(0)).status()).isEqualTo(503);
        assertThat(clinic.status(payment)).isEqualTo("pending");
        assertThat(acme.send("PATCH", path(clinic, ""), Map.of("name", "x"))
                        .expect(503)
                        .toString())
                .contains("secrets_key");
        assertThat(acme.send("POST", "/v1/merchants", Map.of("id", "late", "mode", "test"))
                        .expect(503)
                        .toString())
                .contains("secrets_key");
        assertThat(rig.host().installation().deployment().faults())
                .singleElement()
                .matches(fault -> fault.message().contains("secrets_key"));
        assertThat(rotate().exit()).isEqualTo(1);

        rig.reconfigure(config -> config.put("secrets_key", List.of(newKey, Rig.SECRETS_KEY)));
        assertThat(rotate().exit()).isZero();
        rig.reconfigure(config -> config.put("secrets_key", newKey));

        rig.postAll(clinic.gateway("stripe"), notices);
        assertThat(clinic.deliveries("payment.paid", payment)).hasSize(1);
    }

    private Run rotate() {
        return Run.run("rotate-secrets", "--config", rig.configFile().toString());
    }

    private JsonNode check(Shop merchant) {
        return acme.send("POST", path(merchant, "/providers/stripe/check"), null)
                .expect(200);
    }

    private long version() {
        return new MerchantStore(rig.core().database(), rig.core().environment().encryption()).version();
    }

    private static String path(Shop merchant, String rest) {
        return "/v1/merchants/" + merchant.id() + rest;
    }

    private static List<String> signers(Http.Request delivery, String... secrets) {
        Map<String, String> headers = delivery.headers();
        return Stream.of(secrets)
                .filter(secret -> headers.get("webhook-signature")
                        .contains(WebhookSignature.of(
                                List.of(new Secret(secret)),
                                headers.get("webhook-id"),
                                Long.parseLong(headers.get("webhook-timestamp")),
                                delivery.body())))
                .toList();
    }
}
