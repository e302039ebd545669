package dev.wasl.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpenApiTest extends RigTest {
    private Contract contract;
    private Shop caller;

    @BeforeEach
    void readTheDocument() {
        caller = shop;
        contract = new Contract(shop.get("/openapi.json").response().text());
    }

    @Test
    void everyApiRouteIsDescribedAndEveryDescribedRouteExists() {
        assertThat(contract.operations())
                .containsAll(rig.host().routes().stream()
                        .filter(route -> route.contains(" /v1/"))
                        .toList());
        assertThat(contract.operations())
                .filteredOn(operation -> !operation.contains(" /webhooks/"))
                .isSubsetOf(rig.host().routes());
    }

    @Test
    void itsListsOfNamesAreTheCodes() {
        assertThat(names("PaymentStatus/enum")).hasSameElementsAs(namesOf(Payment.Status.values()));
        assertThat(names("PaymentFailure/enum")).containsAll(namesOf(Payment.Failure.values()));
        assertThat(names("CaseKind/enum")).hasSameElementsAs(namesOf(Case.Kind.values()));
        assertThat(names("CaseAction/enum")).hasSameElementsAs(namesOf(Case.Action.values()));
        assertThat(names("Problem/properties/code/enum")).containsAll(namesOf(Rejection.Code.values()));
        assertThat(Stream.of("Order", "Payment", "Refund", "Case")
                        .flatMap(kind -> names(kind + "Event/properties/type/enum").stream()))
                .hasSameElementsAs(EventType.PUBLISHED);
    }

    @Test
    void publishedNamesStayWhenRecordsAndMethodsAreRenamed() {
        assertThat(contract.schemas().fieldNames()).toIterable().contains(words("""
        Amount Currency NewPayment Payment PaymentStatus PaymentList RedirectAction ReferenceAction Charge
        Refund Dispute DisputeStatus Notice NoticeList Erasure Wallet WalletEntry WalletEntryList Case
        CaseKind CaseAction CaseList Reconciliation ReconciliationList Difference DifferenceList
        DailyReport Event EventList PaymentEvent RefundEvent CaseEvent Problem"""));
        assertThat(shop.get("/openapi.json").json().findValuesAsText("operationId"))
                .doesNotHaveDuplicates()
                .contains(words("""
        createPayment listPayments getPayment cancelPayment erasePayment eraseCustomer createRefund
        getRefund recordDispute listNotices getWallet listWalletEntries listEvents listCases getCase
        resolveCase uploadStatement startReconciliation listReconciliations getReconciliation
        listDifferences getDailyReport payTestPayment declineTestPayment expireTestPayment receiveNotice
        receiveMerchantNotice checkHealth checkReadiness deliverEvent"""));
    }

    @Test
    void twoTypesWithOneNameWouldBeNoticed() {
        // The generator tells them apart with a suffix, such as Customer-2.
        assertThat(contract.schemas().fieldNames()).toIterable().allMatch(name -> name.matches("[A-Za-z]+"));
    }

    @Test
    void requestsAreClosedAndMetadataIsOpen() {
        assertThat(names("NewPayment/required")).containsExactlyInAnyOrder("order", "amount", "currency");
        JsonNode schemas = shop.get("/openapi.json").json().at("/components/schemas");
        assertThat(schemas.at("/NewPayment/additionalProperties")).hasToString("false");
        assertThat(schemas.get("Payment").has("additionalProperties")).isFalse();
        assertThat(schemas.at("/NewPayment/properties/metadata/additionalProperties"))
                .hasToString("true");
        assertThat(schemas.at("/Payment/properties/metadata/additionalProperties"))
                .hasToString("true");
    }

    /** A generator makes a field with a default required, and an object with no fields unable to hold any. */
    @Test
    void aGeneratedClientCanSendAllThatARouteTakes() {
        JsonNode document = shop.get("/openapi.json").json();
        document.get("paths").findValues("requestBody").forEach(body -> assertSendable(document, body));
        assertThat(document.at("/components/schemas/MerchantPatch/properties/logo/type"))
                .map(JsonNode::asText)
                .containsExactly("string", "null");
    }

    private static void assertSendable(JsonNode document, JsonNode node) {
        if (node.has("$ref")) {
            assertSendable(document, document.at(node.get("$ref").asText().substring(1)));
        }
        if (node.path("type").asText().equals("object")) {
            assertThat(node.path("additionalProperties").isMissingNode())
                    .as("%s is described as an answer", node)
                    .isFalse();
            assertThat(node.path("properties")).noneMatch(field -> field.has("default"));
        }
        node.forEach(child -> assertSendable(document, child));
    }

    @Test
    void aStrayOrMissingFieldWouldBeNoticed() {
        ObjectNode payment = (ObjectNode) shop.payment(shop.create("stripe"));

        assertThat(contract.faults(
                        contract.schema("Payment"), payment.deepCopy().put("stray", 1)))
                .hasSize(1);
        assertThat(contract.faults(
                        contract.schema("Payment"), payment.deepCopy().without("action")))
                .hasSize(1);
        assertThat(contract.faults(
                        contract.schema("Payment"), payment.deepCopy().put("created_at", "today")))
                .isNotEmpty();
    }

    @Test
    void realAnswersOfEveryRouteAndRealDeliveriesFit() {
        caller = rig.addShop();
        Rig.providerIds().forEach(this::payRefundAndDispute);
        holdAndResolve();
        cancel();
        importChargeAndRemove();
        openCancelAndErase();
        get("/v1/providers").expect(200);
        readTheBooks();
        post("/v1/payments/" + caller.paid("stripe") + "/erase", Map.of()).expect(200);
        post("/v1/customers/erase", Map.of("email", "payer@example.com")).expect(200);
        reconcile();
        assertThat(caller.deliveries())
                .map(delivery -> Reply.parse(delivery.body()).get("type").asText())
                .contains(
                        "payment.paid",
                        "payment.refunded",
                        "dispute.opened",
                        "refund.succeeded",
                        "order.cancelled",
                        "case.opened",
                        "case.resolved");
        caller.deliveries().forEach(contract::checkDelivery);

        caller = rig.addShop("providers", Rig.simulatedProviders());
        for (String move : List.of("pay", "decline", "expire")) {
            post("/v1/test/payments/" + caller.create("stripe") + "/" + move, Map.of())
                    .expect(200);
        }

        for (String ending :
                List.of("/v1/payments/%s/capture", "/v1/test/payments/%s/capture", "/v1/test/payments/%s/void")) {
            String held = caller.create("stripe", "capture", "manual");
            post("/v1/test/payments/" + held + "/pay", Map.of()).expect(200);
            post(ending.formatted(held), Map.of()).expect(ending.contains("test") ? 200 : 202);
        }
        Http.Request plugins = Http.Request.of("GET", rig.url() + "/v1/plugins");
        contract.check(plugins, Rig.send(plugins.header("Authorization", "Bearer " + rig.addPartner("describer"))))
                .expect(200);

        onboard();
        assertThat(contract.succeeded()).isEqualTo(contract.operations());
    }

    @Test
    void errorsFit() {
        String paid = shop.paid("stripe");
        Http.Request anonymous = Http.Request.of("GET", rig.url() + "/v1/payments");

        assertThat(Stream.of(
                                contract.check(anonymous, Rig.send(anonymous)),
                                get("/v1/payments/pay_none"),
                                get("/v1/payments?limit=0"),
                                post("/v1/payments", List.of()),
                                post("/v1/payments", Map.of("description", "x".repeat(70_000))),
                                post("/v1/payments/" + paid + "/cancel", Map.of()),
                                post("/v1/payments/" + paid + "/refunds", Map.of("amount", 15_001)),
                                post("/v1/payments", Shop.request("wallet", "wallet", "empty")),
                                post("/webhooks/stripe", Map.of()))
                        .map(Reply::problem))
                .containsExactly(
                        "401 unauthorized",
                        "404 not_found",
                        "422 invalid_field",
                        "400 malformed",
                        "413 too_large",
                        "409 invalid_state",
                        "422 refund_too_large",
                        "409 insufficient_funds",
                        "401 unauthorized");
    }

    private void payRefundAndDispute(String provider) {
        String id = post(
                        "/v1/payments",
                        Shop.request(
                                provider,
                                "wallet",
                                "u7",
                                "description",
                                "Tea",
                                "locale",
                                "ar",
                                "return_url",
                                "https://shop.example.com/thanks",
                                "metadata",
                                Map.of("cart", 7),
                                "expires_in",
                                3600))
                .expectId(202);
        String payment = "/v1/payments/" + id;
        rig.settle();
        for (Notice notice : caller.attempt(id, Transaction.Status.SUCCEEDED)) {
            for (String webhook : List.of(provider, provider + "/" + caller.id())) {
                assertThat(send(NoticeSender.request(rig.url() + "/webhooks/" + webhook, notice))
                                .status())
                        .isEqualTo(200);
            }
        }
        rig.settle();
        JsonNode refund = post(payment + "/refunds", Map.of("amount", 1000, "reason", "late"))
                .expect(202);
        caller.hearAll();
        post(payment + "/disputes", Map.of("reference", "cb-1", "amount", 500, "status", "open"))
                .expect(200);
        for (String path : List.of(
                payment,
                payment + "/notices",
                payment + "/notices?source=inquiry",
                "/v1/refunds/" + refund.get("id").asText())) {
            get(path).expect(200);
        }
    }

    private void onboard() {
        PartnerApp partner = new PartnerApp(rig, rig.addPartner("onboarder"));
        String merchant = "/v1/merchants/described";
        send(partner, "POST", "/v1/merchants", Map.of("id", "described", "mode", "test"));
        send(partner, "PATCH", merchant, Map.of("name", "Described"));
        send(
                partner,
                "PUT",
                merchant + "/providers/main",
                Map.of("plugin", "stripe", "simulate", true, "concurrency", 2));
        String key = merchant + "/keys/"
                + send(partner, "POST", merchant + "/keys", Map.of("scopes", List.of("pay")))
                        .get("id")
                        .asText();
        String endpoint = merchant + "/endpoints/"
                + send(partner, "POST", merchant + "/endpoints", Map.of("url", caller.endpointUrl()))
                        .get("id")
                        .asText();
        send(partner, "PATCH", endpoint, Map.of("events", List.of("payment.paid")));
        Stream.of(merchant + "/providers/main/check", endpoint + "/rotate", endpoint + "/test")
                .forEach(path -> send(partner, "POST", path, null));
        Stream.of(
                        "/v1/merchants",
                        merchant,
                        merchant + "/providers",
                        merchant + "/providers/main",
                        merchant + "/keys",
                        merchant + "/endpoints",
                        endpoint)
                .forEach(path -> send(partner, "GET", path, null));
        Stream.of(merchant + "/providers/main", key, endpoint).forEach(path -> send(partner, "DELETE", path, null));
    }

    private JsonNode send(PartnerApp partner, String method, String path, Object body) {
        Http.Request request = partner.request(method, path, body);
        return contract.check(request, Rig.send(request)).json();
    }

    private void holdAndResolve() {
        FakeGateway.Foreign cheap = caller.gateway("stripe").openForeign(Money.of(14_000, "EGP"));
        caller.create("stripe", "gateway_reference", cheap.gatewayReference());
        caller.gateway("stripe").till().attempt(cheap.sale().number(), Transaction.Status.SUCCEEDED);
        caller.hearAll();
        String supportCase = "/v1/cases/"
                + get("/v1/cases?status=open&kind=mismatch")
                        .expect(200)
                        .at("/data/0/id")
                        .asText();
        get(supportCase).expect(200);
        post(supportCase + "/resolve", Map.of("action", "refund", "note", "too little"))
                .expect(200);
        caller.hearAll();
    }

    private void cancel() {
        post("/v1/payments/" + caller.create("fawry") + "/cancel", Map.of()).expect(200);
    }

    private void importChargeAndRemove() {
        String card = post(
                        "/v1/payment_methods",
                        Map.of("provider", "stripe", "customer", "c7", "token", "pm_1", "expires", "2030-12"))
                .expectId(201);
        post("/v1/payments", Shop.request(null, "payment_method", card, "amount", 15_051))
                .expect(202);
        rig.settle();
        get("/v1/payment_methods?customer=c7").expect(200);
        get("/v1/payment_methods/" + card).expect(200);
        send(Http.Request.of("DELETE", rig.url() + "/v1/payment_methods/" + card))
                .expect(200);
    }

    private void openCancelAndErase() {
        post("/v1/orders", Shop.request(null, "order", "chosen", "providers", List.of("stripe"), "expires_in", 900))
                .expect(201);
        get("/v1/orders/chosen").expect(200);
        post("/v1/orders/chosen/cancel", Map.of()).expect(200);
        post("/v1/orders/chosen/erase", Map.of()).expect(200);
    }

    private void readTheBooks() {
        int year = LocalDate.ofInstant(rig.clock().instant(), ZoneOffset.UTC).getYear();
        assertThat(get("/v1/ledger/entries?format=hledger").status()).isEqualTo(200);
        post("/v1/payments", Shop.request("wallet", "wallet", "u7")).expect(202);
        post("/v1/wallets/u7/adjustments", Map.of("amount", 500, "currency", "EGP", "reason", "goodwill"))
                .expect(201);
        post("/v1/transfers", Map.of("from", "u7", "to", "u8", "amount", 500, "currency", "EGP"))
                .expect(201);
        post("/v1/orders", Shop.request(null, "order", "cash")).expect(201);
        post("/v1/orders/cash/mark_paid", Map.of("method", "cash")).expect(201);
        assertThat(get("/v1/wallets/u7/entries?format=xlsx").status()).isEqualTo(200);
        rig.settle();
        Stream.of(
                        "/v1/payments?limit=2",
                        "/v1/payments?provider=stripe&sort=newest",
                        "/v1/refunds?status=succeeded",
                        "/v1/orders?sort=newest",
                        "/v1/payments?from=2020-01-01",
                        "/v1/wallets/u7",
                        "/v1/wallets/u7/entries",
                        "/v1/wallets?prefix=u",
                        "/v1/ledger/balances?wallets=total",
                        "/v1/ledger/entries?from=2020-01-01",
                        "/v1/payments?by=paid",
                        "/v1/reports/summary?by=month&from=" + year + "-01-01&to=" + (year + 1) + "-12-31",
                        "/v1/events?limit=200",
                        "/v1/cases",
                        "/healthz",
                        "/readyz")
                .forEach(path -> get(path).expect(200));
    }

    private void reconcile() {
        LocalDate today = rig.today();
        post("/v1/reconciliations", Map.of("provider", "stripe", "date", today.toString()))
                .expect(202);
        String run = "/v1/reconciliations/"
                + send(new Http.Request(
                                "POST",
                                URI.create(rig.url() + "/v1/statements?provider=fawry&date=" + today),
                                Map.of(),
                                ("transaction_id,type,amount,currency,date\n7,charge,1,EGP," + today).getBytes(UTF_8)))
                        .expectId(202);
        rig.settle();
        Stream.of(run, run + "/differences", "/v1/reconciliations?provider=stripe", "/v1/reports/daily?date=" + today)
                .forEach(path -> get(path).expect(200));
        Stream.of(run + "/fees", "/v1/reconciled-days?from=" + today + "&to=" + today)
                .forEach(path -> get(path).expect(200));
        payOut(today);
    }

    private void payOut(LocalDate today) {
        Supplier<String> record = () -> "/v1/payouts/"
                + post(
                                "/v1/payouts",
                                Map.of(
                                        "provider",
                                        "stripe",
                                        "amount",
                                        100,
                                        "currency",
                                        "EGP",
                                        "date",
                                        today.toString()))
                        .expectId(201);
        String payout = record.get();
        post(payout + "/deposit", Map.of()).expect(200);
        post(payout + "/fail", Map.of()).expect(200);
        post(record.get() + "/cancel", Map.of()).expect(200);
        get(record.get()).expect(200);
        send(new Http.Request(
                        "POST",
                        URI.create(rig.url() + "/v1/bank-statements"),
                        Map.of(),
                        ("date,credit\n" + today + ",1\n" + today + ",2").getBytes(UTF_8)))
                .expect(200);
        Stream.of(payout, payout + "/lines", "/v1/payouts", "/v1/gateway-balances")
                .forEach(path -> get(path).expect(200));
    }

    private Reply get(String path) {
        return send(Http.Request.of("GET", rig.url() + path));
    }

    private Reply post(String path, Object body) {
        return send(Http.Request.of("POST", rig.url() + path)
                .json(body)
                .header("Idempotency-Key", UUID.randomUUID().toString()));
    }

    private Reply send(Http.Request request) {
        return contract.check(request, caller.send(request));
    }

    private static String[] words(String text) {
        return text.split("\\s+");
    }

    private List<String> names(String pointer) {
        return contract.schema(pointer).valueStream().map(JsonNode::asText).toList();
    }

    private static List<String> namesOf(Enum<?>[] constants) {
        return Stream.of(constants).map(EnumNames::of).toList();
    }
}
