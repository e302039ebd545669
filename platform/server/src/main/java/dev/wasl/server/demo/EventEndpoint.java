package dev.wasl.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.deliveries.WebhookSignature;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The shop's webhook endpoint, where Wasl delivers its events. */
record EventEndpoint(Orders orders, Secret secret, Clock clock, AtomicBoolean down) {
    static final String PATH = "/shop/events";
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    void addTo(RoutesConfig routes) {
        routes.post(PATH, http -> {
            byte[] body = Bodies.read(http, 1 << 20);
            if (down.get()) {
                throw new Problem(503, "down", "the shop is being upgraded");
            }
            if (!isSigned(http, body)) {
                throw new Problem(401, "unauthorized", "the event is not signed with the shop's secret");
            }
            orders.receive(Json.parse(body));
        });
    }

    private boolean isSigned(Context http, byte[] body) {
        String sent = requireNonNullElse(http.header("webhook-timestamp"), "");
        if (!sent.matches("\\d{1,12}")
                || Math.abs(clock.instant().getEpochSecond() - Long.parseLong(sent)) > TOLERANCE.toSeconds()) {
            return false;
        }
        String expected = WebhookSignature.of(
                List.of(secret), requireNonNullElse(http.header("webhook-id"), ""), Long.parseLong(sent), body);
        return MessageDigest.isEqual(
                expected.getBytes(UTF_8),
                requireNonNullElse(http.header("webhook-signature"), "").getBytes(UTF_8));
    }
}
