package dev.wasl.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

public final class Shop {
    private static final System.Logger LOG = System.getLogger("shop");
    private static final String WAITING = "Waiting for payment";
    private static final String PAID = "Paid";

    /** A real shop keeps these in its database. */
    private final Map<String, String> orders = new ConcurrentHashMap<>();

    private final Wasl wasl;

    private Shop(Wasl wasl) {
        this.wasl = wasl;
    }

    public static void main(String[] arguments) throws Exception {
        Wasl wasl = new Wasl(
                requireNonNullElse(System.getenv("WASL_URL"), "http://127.0.0.1:8080"),
                requireNonNull(System.getenv("WASL_KEY"), "set WASL_KEY"),
                new Webhook(requireNonNull(System.getenv("WASL_SECRET"), "set WASL_SECRET")));
        int port = Integer.parseInt(requireNonNullElse(System.getenv("PORT"), "3000"));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", new Shop(wasl)::route);
        server.start();
    }

    /** Opens an order at Wasl, and sends the customer to pay it. */
    private void buy(HttpExchange exchange) throws IOException, InterruptedException {
        String order = UUID.randomUUID().toString();
        orders.put(order, WAITING);
        // 15000 is 150.00 EGP. The price is the shop's, never the browser's.
        Map<String, Object> request = Map.ofEntries(
                Map.entry("order", order),
                Map.entry("amount", 15000),
                Map.entry("currency", "EGP"),
                Map.entry("description", "A box of tea"),
                Map.entry(
                        "return_url",
                        "http://127.0.0.1:" + exchange.getLocalAddress().getPort() + "/orders/" + order),
                Map.entry("metadata", Map.of("sku", "tea")));
        JsonNode opened = wasl.post("/v1/orders", request, order);
        exchange.getResponseHeaders()
                .set("Location", opened.path("checkout_url").asText());
        exchange.sendResponseHeaders(303, -1);
    }

    /** Only a signed event makes an order paid. It can come twice, so handling it again changes nothing. */
    private void receiveEvent(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Optional<JsonNode> event = wasl.event(body, exchange.getRequestHeaders());
        if (event.isPresent() && event.get().path("type").asText().equals("payment.paid")) {
            JsonNode payment = event.get().path("data");
            String order = payment.path("order").asText();
            if (orders.replace(order, WAITING, PAID)) {
                System.out.println("Ship " + payment.at("/metadata/sku").asText() + " for order " + order);
            }
        }
        exchange.sendResponseHeaders(event.isPresent() ? 204 : 401, -1);
    }

    private void showOrder(HttpExchange exchange, String order) throws IOException {
        String status = orders.get(order);
        page(exchange, status == null ? 404 : 200, requireNonNullElse(status, "Not found"));
    }

    private void route(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        try {
            switch (exchange.getRequestMethod() + " " + path) {
                case "GET /" ->
                    page(exchange, 200, "<form method=post action=/buy><button>Buy tea for 150.00 EGP</button></form>");
                case "POST /buy" -> buy(exchange);
                case "POST /wasl" -> receiveEvent(exchange);
                default -> showOrder(exchange, path.replace("/orders/", ""));
            }
        } catch (IOException | InterruptedException e) {
            LOG.log(System.Logger.Level.ERROR, "A request failed", e);
            page(exchange, 500, "Please try again");
        } finally {
            exchange.close();
        }
    }

    private static void page(HttpExchange exchange, int status, String html) throws IOException {
        byte[] body = ("<!doctype html><title>Tea shop</title>" + html).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
