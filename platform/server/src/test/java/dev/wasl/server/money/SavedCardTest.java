package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.PAYMENT_METHODS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.cli.Run;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SavedCardTest {

    private static final Map<String, String> CUSTOMER =
            Map.of("id", "c1", "name", "Test Payer", "email", "payer@example.com", "phone", "01001234567");

    private final Rig rig = new Rig();
    private Shop shop;

    static Stream<String> providers() {
        return Rig.providers().stream()
                .filter(provider -> provider.savedCards().isPresent()
                        && provider.checkouts().isPresent())
                .map(provider -> provider.id());
    }

    @BeforeEach
    void addShop() {
        shop = rig.addShop();
    }

    @AfterAll
    void verifyAndStop() {
        try (rig) {
            rig.assertVerifies();
        }
    }

    @ParameterizedTest
    @MethodSource("providers")
    void anImportedCardIsChargedOnceAndRefunded(String provider) {
        String card = shop.importCard(provider, "c1");
        assertThat(shop.importCard(provider, "c1")).isEqualTo(card);

        JsonNode paid = shop.post("/v1/payments", request(card, "2027-01", 15_000), "Prefer", "wait=20")
                .expect(202);

        assertThat(Stream.of("/status", "/provider", "/payment_method", "/customer/id")
                        .map(path -> paid.at(path).asText()))
                .containsExactly("paid", provider, card, "c1");
        assertThat(charge(card, "2027-01").problem()).isEqualTo("409 order_paid");
        shop.hearAll();
        String id = paid.get("id").asText();
        shop.refund(id, 4_000L).expect(202);
        shop.hearAll();
        assertThat(shop.eventTypes(id))
                .startsWith("payment.created", "payment.paid")
                .contains("payment.refunded");
        assertThat(taken(provider)).isEqualTo(11_000);
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("providers")
    void aLostAnswerNeverChargesTwiceWhateverTheAppSends(String provider) {
        String card = shop.importCard(provider, "c1");
        String other = shop.importCard(provider, "c2");
        FakeGateway<?> gateway = shop.gateway(provider);
        gateway.intercept((request, real) -> {
            Http.Response response = real.send(request);
            if (taken(provider) > 0) {
                throw new Http.NoAnswer("lost", true);
            }
            return response;
        });

        List<Reply> replies = AtOnce.run(4, any -> charge(card, "2027-01"));
        rig.pass(Duration.ofSeconds(5));

        List<String> ids =
                replies.stream().map(reply -> reply.expectId(202)).distinct().toList();
        assertThat(ids).hasSize(1);
        assertThat(charge(card, "2027-01").expect(202).get("reused").asBoolean())
                .isTrue();
        assertThat(Stream.of(
                                charge(other, "2027-01"),
                                shop.post("/v1/payments", Shop.request(provider, "order", "2027-01")),
                                shop.cancel(ids.get(0)))
                        .map(Reply::problem))
                .containsOnly("409 invalid_state");

        gateway.behave();
        rig.pass(Duration.ofMinutes(1));

        assertThat(shop.status(ids.get(0))).isEqualTo("paid");
        assertThat(gateway.till().sales()).hasSize(1);
        assertThat(taken(provider)).isEqualTo(15_000);
        assertThat(shop.openCases(ids.get(0))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("providers")
    void aDeclineSaysWhetherToTryAgainAndFreesTheOrder(String provider) {
        String card = shop.importCard(provider, "c1");

        String poor = settled(card, "2027-01", 15_051);
        String stolen = settled(card, "2027-02", 15_043);

        assertThat(failure(poor)).isEqualTo("failed declined try_again_later");
        assertThat(failure(stolen)).isEqualTo("failed declined do_not_try_again");
        assertThat(Reply.parse(shop.deliveries("payment.failed", stolen).get(0).body())
                        .at("/data/decline_code")
                        .asText())
                .isNotEmpty();
        assertThat(page(poor)).doesNotContain("id=\"retry\"");
        assertThat(shop.status(settled(card, "2027-01", 15_000))).isEqualTo("paid");
    }

    @ParameterizedTest
    @MethodSource("providers")
    void theCardThatPaysIsKeptOnceThePayerIsToldAndItsTokenShowsNowhere(String provider) {
        try (LogTap log = new LogTap()) {
            String first = shop.create(provider, "save", true, "customer", CUSTOMER);
            assertThat(shop.payment(first).at("/action/url"))
                    .isEqualTo(shop.payment(first).get("checkout_url"));
            assertThat(page(first)).contains("Your card will be saved");
            assertThat(Rig.get(pageUrl(first) + "/checkout").status()).isEqualTo(303);
            shop.pay(first);

            JsonNode card = shop.list("/v1/payment_methods?customer=c1").get(0);
            assertThat(Stream.of("brand", "expires", "provider")
                            .map(name -> card.get(name).asText()))
                    .containsExactly("visa", "2030-12", provider);
            assertThat(card.get("last_four").asText()).hasSize(4);
            assertThat(Reply.parse(shop.deliveries("payment_method.saved", first)
                                    .get(0)
                                    .body())
                            .at("/data/payment_method"))
                    .isEqualTo(card.get("id"));
            String second = settled(card.get("id").asText(), "2027-02", 15_000);
            assertThat(shop.status(second)).isEqualTo("paid");
            assertNoTokenAnywhere(first, log);
            assertNoTokenAnywhere(second, log);

            // The address finds the card even after its payment's own details have gone.
            shop.post("/v1/payments/" + first + "/erase", Map.of()).expect(200);
            assertThat(shop.post("/v1/customers/erase", Map.of("email", "Payer@example.com"))
                            .expect(200)
                            .get("payment_methods"))
                    .containsExactly(card.get("id"));
            assertThat(shop.payment(second).at("/customer/id").isNull()).isTrue();
        }
    }

    @Test
    void onlyAPaymentThatAsksSavesAndOnlyWhereItCan() {
        shop.paid("paymob", "customer", CUSTOMER);

        assertThat(shop.list("/v1/payment_methods")).isEmpty();
        assertThat(Stream.of(
                                Shop.request("stripe", "save", true),
                                Shop.request("fawry", "save", true, "customer", CUSTOMER),
                                Shop.request("paymob", "save", true, "customer", CUSTOMER, "method", "mobile_wallet"),
                                Shop.request("stripe", "save", true, "customer", CUSTOMER, "gateway_reference", "cs_1"),
                                Shop.request(
                                        null, "payment_method", shop.importCard("paymob", "c1"), "capture", "manual"))
                        .map(request -> shop.post("/v1/payments", request).problem()))
                .containsOnly("422 invalid_field");
    }

    @Test
    void anOrderSavesTheCardThatItsPayerChooses() {
        JsonNode order = shop.post("/v1/orders", Shop.request(null, "save", true, "customer", CUSTOMER))
                .expect(201);
        String chooser = Rig.get(rig.url()
                        + URI.create(order.get("checkout_url").asText()).getRawPath() + "?lang=en")
                .response()
                .text();
        assertThat(chooser).contains("will be saved", "value=\"card\"").doesNotContain("value=\"mobile_wallet\"");

        String payment = shop.choose(order, "stripe", new Checkouts.Customer(null, null, null));
        rig.settle();
        shop.pay(payment);

        assertThat(shop.list("/v1/payment_methods?customer=c1")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "paytabs"})
    void aHoldSavesItsCardAndASavedCardCanBeHeldCapturedAndReleased(String provider) {
        String first = shop.paid(provider, "save", true, "customer", CUSTOMER, "capture", "manual");
        String card = shop.payment(first).get("payment_method").asText();
        String captured = shop.create(null, "payment_method", card, "capture", "manual");
        String released = shop.create(null, "payment_method", card, "capture", "manual");
        shop.hearAll();
        assertThat(Stream.of(first, captured, released).map(shop::status)).containsOnly("authorized");

        remove(shop, card).expect(200);
        shop.post("/v1/payments/" + captured + "/capture", Map.of("amount", 9_000), "Idempotency-Key", "once")
                .expect(202);
        shop.cancel(released).expect(200);
        shop.hearAll();

        assertThat(shop.payment(captured).get("amount_paid").asLong()).isEqualTo(9_000);
        assertThat(Stream.of(captured, released).map(shop::sale))
                .allMatch(sale -> sale.hold().isEmpty());
        assertThat(taken(provider)).isEqualTo(9_000);
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @Test
    void whenTheBankWantsThePayerTheyPayAtTheCheckoutUrl() {
        String payment = settled(shop.importCard("stripe", "c1"), "2027-01", 15_065);
        assertThat(failure(payment)).isEqualTo("failed authentication_required authenticate");
        assertThat(page(payment)).contains("Your bank wants you to confirm", "id=\"retry\"");

        assertThat(Rig.send(Http.Request.of("POST", pageUrl(payment) + "/retry"))
                        .status())
                .isEqualTo(303);
        rig.settle();
        shop.pay(payment);

        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(taken("stripe")).isEqualTo(15_065);
    }

    @Test
    void aRemovedCardIsDeletedAtTheGatewayAndItsWaitingChargeIsNotSent() {
        String card = shop.importCard("stripe", "c1");
        shop.gateway("stripe").intercept((request, real) -> Http.Response.json(429, Map.of()));
        String waiting = settled(card, "2027-01", 15_000);

        assertThat(remove(shop, card).expectId(200)).isEqualTo(card);
        shop.gateway("stripe").behave();
        rig.pass(Duration.ofMinutes(1));

        assertThat(shop.payment(waiting).get("failure_detail").asText()).contains("removed");
        assertThat(shop.list("/v1/payment_methods?customer=c1")).isEmpty();
        assertThat(remove(shop, card).problem()).isEqualTo("404 not_found");
        assertThat(charge(card, "2027-02").problem()).isEqualTo("422 invalid_field");
        assertThat(shop.gateway("stripe")
                        .till()
                        .cards()
                        .isDeleted(shop.gateway("stripe").cardToken()))
                .isTrue();
        assertThat(isStored(card)).isFalse();
        assertThat(taken("stripe")).isZero();
    }

    @Test
    void aCardBelongsToOneMerchantAndOneCustomer() {
        String card = shop.importCard("stripe", "c1");
        Shop other = rig.addShop();

        assertThat(other.list("/v1/payment_methods?customer=c1")).isEmpty();
        assertThat(other.get("/v1/payment_methods/" + card).status()).isEqualTo(404);
        assertThat(remove(other, card).status()).isEqualTo(404);
        assertThat(other.post("/v1/payments", request(card, "A", 15_000)).status())
                .isEqualTo(422);
        for (Map.Entry<String, ?> change : Map.of("customer", Map.of("id", "c2"), "provider", "fawry", "method", "card")
                .entrySet()) {
            Map<String, Object> request = request(card, "A", 15_000);
            request.put(change.getKey(), change.getValue());
            assertThat(shop.post("/v1/payments", request).problem()).isEqualTo("422 invalid_field");
        }
        assertThat(shop.list("/v1/payment_methods?customer=c2")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("providers")
    void aBadImportIsRefusedWithoutQuotingIt(String provider) {
        for (Map.Entry<String, String> change : List.of(
                Map.entry("token", "4111111111111111"),
                Map.entry("token", "4111 1111 1111 1111"),
                Map.entry("expires", "12/30"),
                Map.entry("last_four", "4111111111111111"),
                Map.entry("provider", "fawry"))) {
            Map<String, Object> request = Json.object(
                    "provider",
                    provider,
                    "customer",
                    "c1",
                    "token",
                    shop.gateway(provider).cardToken());
            request.put(change.getKey(), change.getValue());

            assertThat(shop.post("/v1/payment_methods", request).expect(422).toString())
                    .contains(change.getKey())
                    .doesNotContain("4111");
        }
        assertThat(shop.list("/v1/payment_methods")).isEmpty();
    }

    @Test
    void aGatewayThatQuotesTheTokenDoesNotGetItStoredOrLogged() {
        String card = shop.importCard("stripe", "c1");
        shop.gateway("stripe")
                .intercept((request, real) ->
                        Http.Response.json(400, Map.of("error", Map.of("message", "Bad: " + request.url()))));
        try (LogTap log = new LogTap()) {
            String payment = settled(card, "2027-01", 15_000);
            remove(shop, card).expect(200);
            rig.pass(Duration.ofSeconds(2));

            assertThat(shop.payment(payment).get("failure_detail").asText()).contains("Bad: ");
            assertNoTokenAnywhere(payment, log);
        }
    }

    @Test
    void anErasureByIdTakesTheCustomersCardsAndNobodyElses() {
        String card = shop.importCard("stripe", "c1");
        String kept = shop.importCard("stripe", "c2");
        String payment = settled(card, "2027-01", 15_000);

        JsonNode erased = shop.post("/v1/customers/erase", Map.of("id", "c1")).expect(200);
        rig.pass(Duration.ofSeconds(1));

        assertThat(erased.get("payment_methods")).map(JsonNode::asText).containsExactly(card);
        assertThat(shop.payment(payment).at("/customer/id").isNull()).isTrue();
        assertThat(isStored(card)).isFalse();
        assertThat(isStored(kept)).isTrue();
    }

    @Test
    void aChargeIsNotResentForAnOrderThatWasCancelledWhileItsWorkerWaited() throws SQLException {
        FakeGateway<?> stripe = shop.gateway("stripe");
        stripe.intercept((request, real) ->
                FakeGateway.chargesCard(request) ? Http.Response.json(503, Map.of()) : real.send(request));
        shop.post("/v1/payments", request(shop.importCard("stripe", "c1"), "resent", 15_000))
                .expect(202);
        rig.settle();
        stripe.behave();

        DatabaseAddress database = rig.database();
        try (Connection gate = TestDatabase.connect(database);
                Statement statement = gate.createStatement()) {
            statement.execute("begin; lock table wasl.payment_methods");
            rig.clock().advance(Duration.ofSeconds(5));
            Eventually.holds(
                    "the worker has read the order, and waits for the card",
                    () -> !TestDatabase.query(
                                    database,
                                    "select pid from pg_stat_activity where datname = current_database() and wait_event = 'relation'")
                            .isEmpty());
            shop.post("/v1/orders/resent/cancel", Map.of()).expect(200);
        }
        rig.settle();

        assertThat(stripe.requests()).filteredOn(FakeGateway::chargesCard).hasSize(1);
    }

    @Test
    @Tag("slow")
    void aChargeThatARestoreLostIsFoundWhenTheAppAsksAgain(@TempDir Path folder) {
        try (Rig own = new Rig()) {
            Shop app = own.addShop();
            List<String> cards =
                    providers().map(provider -> app.importCard(provider, "c1")).toList();
            String[] files = {
                "--config",
                own.configFile().toString(),
                folder.resolve("backup.zip").toString()
            };
            assertThat(Run.run("backup", files[0], files[1], files[2]).exit()).isZero();
            cards.forEach(card ->
                    app.post("/v1/payments", request(card, card, 15_000)).expect(202));
            own.settle();
            own.stop(own.host());
            own.reconfigure(config -> config.put("database", Rig.section(TestDatabase.fresh())));
            Run restore = Run.run("restore", files[0], files[1], files[2]);
            assertThat(restore.exit()).as(restore.toString()).isZero();
            own.clock().advance(Duration.ofDays(2));
            own.addHost();
            int sent = app.gateway("stripe").requests().size();
            app.resolveRestores();

            for (String card : cards) {
                String again =
                        app.post("/v1/payments", request(card, card, 15_000)).expectId(202);
                own.settle();
                assertThat(app.status(again)).isEqualTo("paid");
                assertThat(app.gatewayOf(again).till().sales()).hasSize(1);
            }
            assertThat(app.gateway("stripe").requests().stream().skip(sent))
                    .allMatch(request -> request.method().equals("GET"));
            own.assertVerifies();
        }
    }

    @Test
    @Tag("slow")
    void withoutASecretsKeyTheErrorSaysWhatToSet() {
        try (Rig own = new Rig(TestDatabase.fresh(), Map.of())) {
            own.stop(own.host());
            own.reconfigure(config -> config.remove("secrets_key"));
            own.addHost();
            Shop app = own.addShop();

            assertThat(app.post("/v1/payment_methods", Map.of("provider", "stripe", "customer", "c1", "token", "pm_1"))
                            .expect(409)
                            .toString())
                    .contains("secrets_key");
        }
    }

    /** In answers, deliveries, the log, the gateway's stored words, or a table. */
    private void assertNoTokenAnywhere(String payment, LogTap log) {
        Stream<String> bodies = Stream.of("notice", "inquiry")
                .flatMap(source -> shop.list("/v1/payments/" + payment + "/notices?source=" + source).stream())
                .map(notice -> new String(
                        Base64.getDecoder().decode(notice.get("body_base64").asText()), UTF_8));
        Stream<String> answers = Stream.of("/v1/payment_methods", "/v1/events", "/v1/payments/" + payment)
                .map(path -> shop.get(path).expect(200).toString());
        Stream<String> tables = rig
                .core()
                .database()
                .read(sql -> Stream.of(
                                "events", "jobs", "cases", "payment_methods", "payment_details", "idempotency_keys")
                        .map(table -> sql.fetch("select t::text from wasl." + table + " t")
                                .formatCSV())
                        .toList())
                .stream();
        assertThat(Stream.of(
                                answers,
                                bodies,
                                tables,
                                shop.deliveries().stream().map(each -> new String(each.body(), UTF_8)),
                                Stream.of(log.text()))
                        .flatMap(texts -> texts))
                .noneMatch(text -> text.contains(Simulator.CARD_TOKEN));
    }

    private static Map<String, Object> request(String card, String order, long amount) {
        return Json.object("payment_method", card, "order", order, "amount", amount, "currency", "EGP");
    }

    private Reply charge(String card, String order) {
        return shop.post(
                "/v1/payments",
                request(card, order, 15_000),
                "Idempotency-Key",
                UUID.randomUUID().toString());
    }

    private String settled(String card, String order, long amount) {
        String id = shop.post("/v1/payments", request(card, order, amount)).expectId(202);
        shop.hearAll();
        return id;
    }

    private String failure(String payment) {
        JsonNode view = shop.payment(payment);
        return String.join(
                " ",
                Stream.of("status", "failure_reason", "retry_advice")
                        .map(name -> view.get(name).asText())
                        .toList());
    }

    private Reply remove(Shop owner, String card) {
        return owner.send(Http.Request.of("DELETE", rig.url() + "/v1/payment_methods/" + card));
    }

    private boolean isStored(String card) {
        return rig.core().database().read(sql -> sql.fetchExists(PAYMENT_METHODS, PAYMENT_METHODS.ID.eq(card)));
    }

    private long taken(String provider) {
        return shop.gateway(provider).till().sales().stream()
                .mapToLong(Sale::held)
                .sum();
    }

    private String pageUrl(String payment) {
        return rig.url()
                + URI.create(shop.payment(payment).get("checkout_url").asText()).getRawPath();
    }

    private String page(String payment) {
        return Rig.get(pageUrl(payment) + "?lang=en").response().text();
    }
}
