package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.testkit.SimulatedGateway;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

final class Fixtures {
    static final Fawry FAWRY = new Fawry();
    static final Secret KEY = new Secret("key-of-the-tests");
    static final FawrySettings SETTINGS = FAWRY.settings(new Settings(
            Map.of(
                    "merchant_code",
                    "shop+1==",
                    "secure_key",
                    List.of(KEY.reveal(), "older-key"),
                    "base_url",
                    "http://127.0.0.1:1/fawry"),
            false));
    static final String REFERENCE = "W01JTESTREFERENCE0000000001";
    static final Instant NOW = SimulatedGateway.NOW;
    static final Money PRICE = Money.of(125050, "EGP");

    private Fixtures() {}

    static Map<String, Object> order(Object... changes) {
        Map<String, Object> order = Json.object(
                "fawryRefNumber",
                "5000",
                "merchantRefNumber",
                REFERENCE,
                "paymentAmount",
                1255,
                "orderAmount",
                new BigDecimal("1250.5"),
                "orderStatus",
                "PAID",
                "paymentMethod",
                "PayAtFawry",
                "paymentRefrenceNumber",
                "88",
                "paymentTime",
                NOW.toEpochMilli());
        order.putAll(Json.object(changes));
        return order;
    }

    static Fact charged(Instant at) {
        return new Fact.Charged("5000", PRICE, at, "reference", null);
    }

    static Notice posted(byte[] body) {
        return new Notice(Map.of(), "", body, NOW);
    }

    static Account<FawrySettings> account(Http http) {
        return new Account<>(SETTINGS, http, Clock.fixed(NOW, ZoneOffset.UTC));
    }

    static Checkouts.Request request(String method) {
        URI shop = URI.create("http://127.0.0.1:1/shop");
        Checkouts.Customer customer = new Checkouts.Customer(null, "payer@example.com", "+201001234567");
        return new Checkouts.Request(
                REFERENCE,
                new Checkouts.Purchase("A-1", PRICE, customer, "شاي", method, "ar"),
                NOW.plusSeconds(600),
                shop,
                shop);
    }
}
