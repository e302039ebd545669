package dev.wasl.server.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.Hashes;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** One merchant's app: its API client, its endpoint and its gateways. */
public final class Shop implements AutoCloseable {
    private static final AtomicLong ORDERS = new AtomicLong();

    private final Rig rig;
    private final String id;
    private String apiKey;
    private String endpointSecret;
    private final Map<String, FakeGateway<?>> gateways = new LinkedHashMap<>();
    private final Queue<Http.Request> received = new ConcurrentLinkedQueue<>();
    private final LoopbackServer endpoint = new LoopbackServer(this::receive);
    private volatile Http endpointBehaviour = request -> Http.Response.json(200, Map.of());

    Shop(Rig rig, String id) {
        this.rig = rig;
        this.id = id;
        this.apiKey = "key-of-" + id + "-0123456789abcdef";
        this.endpointSecret = "whsec_"
                + Base64.getEncoder().encodeToString(Hashes.fingerprint(id).getBytes(UTF_8));
        Rig.providers().forEach(provider -> gateways.put(provider.id(), new FakeGateway<>(provider, id, rig.clock())));
    }

    Map<String, Object> section() {
        Map<String, Object> providers = new LinkedHashMap<>();
        gateways.forEach((provider, gateway) -> {
            Map<String, Object> section = new LinkedHashMap<>(gateway.section());
            section.put("rate_limit", 100_000);
            providers.put(provider, section);
        });
        return Json.object(
                "mode",
                "test",
                "timezone",
                "Africa/Cairo",
                "reconcile",
                "manual",
                "api_keys",
                List.of(apiKey()),
                "endpoints",
                List.of(Json.object("url", endpointUrl(), "secret", endpointSecret)),
                "providers",
                providers);
    }

    public String id() {
        return id;
    }

    public String apiKey() {
        return apiKey;
    }

    /** A stored merchant's are made by the host. */
    void useCredentials(String key, String secret) {
        apiKey = key;
        endpointSecret = secret;
    }

    public String endpointUrl() {
        return endpoint.url() + "/wasl";
    }

    public String endpointSecret() {
        return endpointSecret;
    }

    public FakeGateway<?> gateway(String provider) {
        return gateways.get(provider);
    }

    public Reply send(Http.Request request) {
        return Rig.send(request.header("Authorization", "Bearer " + apiKey()));
    }

    public Reply get(String path) {
        return send(Http.Request.of("GET", rig.url() + path));
    }

    /** Headers are names and values in turn. */
    public Reply post(String path, Object body, String... headers) {
        Http.Request request = Http.Request.of("POST", rig.url() + path).json(body);
        for (int i = 0; i < headers.length; i += 2) {
            request = request.header(headers[i], headers[i + 1]);
        }
        return send(request);
    }

    /** A request for 150.00 EGP on a fresh order, with some fields replaced. */
    public static Map<String, Object> request(String provider, Object... changes) {
        Map<String, Object> request = Json.object(
                "provider",
                provider,
                "order",
                "A-" + ORDERS.incrementAndGet(),
                "amount",
                15_000,
                "currency",
                "EGP",
                "customer",
                Json.object("name", "Test Payer", "email", "payer@example.com", "phone", "010 0123 4567"));
        request.putAll(Json.object(changes));
        return request;
    }

    /** The id of a new payment, whose checkout has been tried. */
    public String create(String provider, Object... changes) {
        String payment = post("/v1/payments", request(provider, changes)).expectId(202);
        rig.settle();
        return payment;
    }

    /** The payer chooses a provider on the page at an order's {@code checkout_url}. Returns the payment's id. */
    public String choose(JsonNode order, String provider, Checkouts.Customer typed) {
        Orders orders = rig.core().orders();
        StoredOrder found = orders.byToken(order.get("checkout_url").asText().replaceFirst(".*/", ""))
                .orElseThrow();
        return Batcher.await(orders.pay(found, provider, null, typed))
                .get()
                .payment()
                .id();
    }

    /** The id of a new payment that has been paid, and heard of. */
    public String paid(String provider, Object... changes) {
        String payment = create(provider, changes);
        pay(payment);
        return payment;
    }

    /** The id of a saved card. */
    public String importCard(String provider, String customer) {
        return post(
                        "/v1/payment_methods",
                        Map.of(
                                "provider",
                                provider,
                                "customer",
                                customer,
                                "token",
                                gateway(provider).cardToken(),
                                "expires",
                                "2030-12"))
                .expectId(201);
    }

    public void pay(String payment) {
        rig.postAll(gatewayOf(payment), attempt(payment, Transaction.Status.SUCCEEDED));
    }

    /** The payer tries at the gateway. The notices are returned, not posted. */
    public List<Notice> attempt(String payment, Transaction.Status result) {
        FakeGateway<?> gateway = gatewayOf(payment);
        gateway.takeNotices();
        assertThat(gateway.till().attempt(sale(payment).number(), result)).isPresent();
        return gateway.takeNotices();
    }

    /** The payer comes back from a final decline, and asks for a new checkout. */
    public void retry(String payment) {
        PaymentId paymentId = new PaymentId(payment);
        rig.core().payments().inquire(storedOrder(payment).order(), paymentId);
        rig.settle();
        rig.core().payments().retry(storedOrder(payment).order(), paymentId);
        rig.settle();
    }

    /** A genuine notice that says what no simulator would. */
    public Notice signedByStripe(String body) {
        Instant now = rig.clock().instant();
        Secret secret =
                new Secret(gateway("stripe").section().get("webhook_secret").toString());
        String signature = Signature.hmacOf("HmacSHA256", secret, (now.getEpochSecond() + "." + body).getBytes(UTF_8));
        return new Notice(
                Map.of("Stripe-Signature", "t=" + now.getEpochSecond() + ",v1=" + signature),
                "",
                body.getBytes(UTF_8),
                now);
    }

    /** Posts what waits in every tray, until the gateways have no more to say. */
    public void hearAll() {
        for (boolean more = true; more; ) {
            rig.settle();
            more = false;
            for (FakeGateway<?> gateway : gateways.values()) {
                List<Notice> notices = gateway.takeNotices();
                more |= !notices.isEmpty();
                rig.postAll(gateway, notices);
            }
        }
    }

    public StoredOrder storedOrder(String payment) {
        return rig.core().orderReader().ofPayment(id, new PaymentId(payment));
    }

    public Payment stored(String payment) {
        return storedOrder(payment).order().payment(new PaymentId(payment));
    }

    public FakeGateway<?> gatewayOf(String payment) {
        return gateway(stored(payment).spec().provider());
    }

    public Sale sale(String payment) {
        return gatewayOf(payment)
                .till()
                .find(stored(payment).latestCheckout().reference())
                .orElseThrow();
    }

    public JsonNode payment(String payment) {
        return get("/v1/payments/" + payment).expect(200);
    }

    public String status(String payment) {
        return payment(payment).get("status").asText();
    }

    /** The items of a list's first page. */
    public List<JsonNode> list(String path) {
        return get(path).expect(200).get("data").valueStream().toList();
    }

    public List<String> eventTypes(String payment) {
        return list("/v1/events?payment=" + payment).stream()
                .map(event -> event.get("type").asText())
                .toList();
    }

    public List<JsonNode> openCases(String payment) {
        return list("/v1/cases?status=open&limit=200").stream()
                .filter(supportCase -> supportCase.path("payment").asText().equals(payment))
                .toList();
    }

    public Reply cancel(String payment) {
        return post("/v1/payments/" + payment + "/cancel", Map.of());
    }

    /** Under a fresh key. Without an amount, all that remains. */
    public Reply refund(String payment, Long amount) {
        return post(
                "/v1/payments/" + payment + "/refunds",
                Json.object("amount", amount),
                "Idempotency-Key",
                "refund-" + ORDERS.incrementAndGet());
    }

    /** Under a fresh key. Without an amount, the whole hold. */
    public Reply capture(String payment, Long amount) {
        return post(
                "/v1/payments/" + payment + "/capture",
                Json.object("amount", amount),
                "Idempotency-Key",
                "capture-" + ORDERS.incrementAndGet());
    }

    /** Acts on the payment's one open case, which must be of this kind. */
    public Reply resolve(String payment, String kind, String action) {
        List<JsonNode> open = openCases(payment);
        assertThat(open).map(supportCase -> supportCase.get("kind").asText()).containsExactly(kind);
        return post(
                "/v1/cases/" + open.get(0).get("id").asText() + "/resolve",
                Map.of("action", action, "note", "checked"));
    }

    /** Dismisses the open cases about restores, of which there must be one. */
    public void resolveRestores() {
        List<JsonNode> open = list("/v1/cases?status=open&kind=reconciliation");
        assertThat(open)
                .isNotEmpty()
                .allSatisfy(each -> assertThat(each.get("summary").asText()).contains("restored"));
        open.forEach(each -> post("/v1/cases/" + each.get("id").asText() + "/resolve", Map.of("action", "dismiss"))
                .expect(200));
    }

    /** In piastres. */
    public long balance(String wallet) {
        return get("/v1/wallets/" + wallet).expect(200).at("/balances/EGP").asLong();
    }

    /** Every request that the endpoint has had, oldest first. */
    public List<Http.Request> deliveries() {
        return List.copyOf(received);
    }

    public List<Http.Request> deliveries(String type, String payment) {
        return received.stream()
                .filter(request -> Reply.parse(request.body())
                                .get("type")
                                .asText()
                                .equals(type)
                        && Reply.parse(request.body()).at("/data/id").asText().equals(payment))
                .toList();
    }

    public void endpointAnswers(Http behaviour) {
        endpointBehaviour = behaviour;
    }

    private Http.Response receive(Http.Request request) {
        received.add(request);
        return endpointBehaviour.send(request);
    }

    @Override
    public void close() {
        endpoint.close();
        gateways.values().forEach(FakeGateway::close);
    }
}
