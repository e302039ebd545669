package dev.wasl.server.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.Hashes;
import dev.wasl.loopback.FrameServer;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/** A plugin's simulator behind a real socket. Its notices wait in a tray, for the test to post, repeat or drop. */
public final class FakeGateway<S> implements AutoCloseable {
    /** Each call is performed, and its connection cut before the answer. */
    public static final BiFunction<Http.Request, Http, Http.Response> LOSING_ANSWERS = (request, gateway) -> {
        gateway.send(request);
        throw new Http.NoAnswer("lost", true);
    };

    private static final AtomicLong SEEDS = new AtomicLong(1);

    private final Provider<S> provider;
    private final Simulator<S> simulator;
    private final Map<String, Object> section;
    private final S settings;
    private final Clock clock;
    private final Till till;
    private final LoopbackServer server = new LoopbackServer(this::answer);
    private final Optional<FrameServer<S>> frames;
    private final Map<Long, List<Notice>> tray = new LinkedHashMap<>();
    private final Queue<Http.Request> requests = new ConcurrentLinkedQueue<>();
    private volatile BiFunction<Http.Request, Http, Http.Response> interceptor =
            (request, gateway) -> gateway.send(request);

    public FakeGateway(Provider<S> provider, String merchant, Clock clock) {
        this.provider = provider;
        this.clock = clock;
        simulator = provider.simulator().orElseThrow();
        section = new LinkedHashMap<>(simulator.settings(Hashes.fingerprint(merchant)));
        section.put("base_url", server.url());
        settings = provider.settings(new Settings(section, false));
        frames = provider.connector().map(connector -> new FrameServer<>(connector, settings, this::answer));
        frames.ifPresent(listening -> section.put("port", listening.port()));
        till = new Till(clock, SEEDS.incrementAndGet() * 10_000_000L, server.url() + "/page/", this::announce);
    }

    /** Its section of the configuration. */
    public Map<String, Object> section() {
        return section;
    }

    public String provider() {
        return provider.id();
    }

    /** Its TCP side, if its plugin has a connector. */
    public FrameServer<S> frames() {
        return frames.orElseThrow();
    }

    public boolean sendsNotices() {
        return provider.sendsNotices();
    }

    public Till till() {
        return till;
    }

    /** Empties the tray. */
    public synchronized List<Notice> takeNotices() {
        List<Notice> taken = tray.values().stream().flatMap(List::stream).toList();
        tray.clear();
        return taken;
    }

    /** Takes one sale's notices out of the tray. */
    public synchronized List<Notice> takeNotices(Sale sale) {
        return requireNonNullElse(tray.remove(sale.number()), List.of());
    }

    private synchronized void announce(Sale sale, Transaction cause) {
        tray.computeIfAbsent(sale.number(), any -> new ArrayList<>()).addAll(noticesOf(sale, cause));
    }

    /** Genuine notices of any sale, even one that never was. */
    public List<Notice> noticesOf(Sale sale, Transaction cause) {
        return simulator.notices(settings, sale, cause, clock.instant());
    }

    public String cardToken() {
        return simulator.cardToken();
    }

    public String chargeId(Sale sale) {
        return simulator.chargeId(sale);
    }

    /** Every request so far, oldest first. */
    public List<Http.Request> requests() {
        return List.copyOf(requests);
    }

    /** The interceptor may answer by itself, pass the request on, or throw to cut the connection. */
    public void intercept(BiFunction<Http.Request, Http, Http.Response> next) {
        interceptor = next;
    }

    /** Requests are answered until one is for a refund. From that one on, the interceptor has them. */
    public void interceptFromRefund(BiFunction<Http.Request, Http, Http.Response> next) {
        intercept((request, gateway) -> {
            if (!isRefund(request)) {
                return gateway.send(request);
            }
            intercept(next);
            return next.apply(request, gateway);
        });
    }

    public static boolean isRefund(Http.Request request) {
        return new String(request.body(), UTF_8).contains("\"tran_type\":\"refund\"")
                || request.method().equals("PUT")
                || (request.method().equals("POST") && request.url().getPath().matches(".*/refunds?"));
    }

    public static boolean chargesCard(Http.Request request) {
        return new String(request.body(), UTF_8).contains("\"recurring\"")
                || request.url().getPath().matches(".*/(payment_intents|payments/pay)");
    }

    /** Whether it captures or voids a hold. */
    public static boolean endsHold(Http.Request request) {
        return new String(request.body(), UTF_8).matches(".*\"tran_type\":\"(capture|void)\".*")
                || request.url()
                        .getPath()
                        .matches(".*/(payment_intents|authorizations|acceptance)/.*(capture|cancel|void)");
    }

    public void behave() {
        intercept((request, gateway) -> gateway.send(request));
    }

    /** A checkout that a merchant's own code made, with the {@code gateway_reference} that tracks it. */
    public record Foreign(Sale sale, String gatewayReference) {}

    public Foreign openForeign(Money amount) {
        String reference = "shop-" + SEEDS.incrementAndGet();
        Checkouts<S> checkouts = provider.checkouts().orElseThrow();
        Checkouts.Customer customer = new Checkouts.Customer("Test Payer", "payer@example.com", "+201001234567");
        String method = checkouts
                .offer(settings, new Checkouts.Purchase(reference, amount, customer, null, null, "en"))
                .method();
        URI shop = URI.create("https://shop.example.com/");
        Checkouts.Request request = new Checkouts.Request(
                reference,
                new Checkouts.Purchase(reference, amount, customer, null, method, "en"),
                clock.instant().plusSeconds(3600),
                shop,
                shop);
        Outcome<Checkouts.Checkout> opened = checkouts.open(new Account<>(settings, this::simulate, clock), request);
        List<String> names = ((Outcome.Done<Checkouts.Checkout>) opened).value().references();
        return new Foreign(till.find(reference).orElseThrow(), names.isEmpty() ? reference : names.get(0));
    }

    private Http.Response answer(Http.Request request) {
        requests.add(request);
        return interceptor.apply(request, this::simulate);
    }

    /** Performs a request, past any interceptor. */
    public Http.Response simulate(Http.Request request) {
        return simulator.answer(settings, till, request);
    }

    @Override
    public void close() {
        server.close();
        frames.ifPresent(FrameServer::close);
    }
}
