package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

final class Fixtures {
    static final Paymob PAYMOB = new Paymob();
    static final Secret KEY = new Secret("hmac-of-the-tests");
    static final String REFERENCE = "W01JTESTREFERENCE0000000001";
    static final Instant NOW = Instant.parse("2027-07-01T09:00:00Z");
    static final Money PRICE = Money.of(25050, "EGP");
    static final Fact.Charged CHARGED = new Fact.Charged("9001", PRICE, NOW, "card", "4242");

    private Fixtures() {}

    static PaymobSettings settings(Object... changes) {
        return withoutOwner(
                Stream.concat(Stream.of("owner", 77), Stream.of(changes)).toArray());
    }

    /** Of a plugin that has learned nothing yet. */
    static PaymobSettings withoutOwner(Object... changes) {
        Map<String, Object> values = Json.object(
                "secret_key", "egy_sk_test_one",
                "public_key", "egy_pk_test_one",
                "api_key", "api-key-one",
                "hmac_secret", KEY.reveal(),
                "integrations", Json.object("card", 11, "mobile_wallet", 22),
                "base_url", "http://127.0.0.1:1/paymob");
        values.putAll(Json.object(changes));
        return new Paymob().settings(new Settings(values, false));
    }

    /** A card sale at noon in Cairo's summer time. */
    static Map<String, Object> sale(Object... changes) {
        Map<String, Object> sale = Json.object(
                "id",
                9001,
                "amount_cents",
                25050,
                "currency",
                "EGP",
                "created_at",
                "2027-07-01T12:00:00.000000",
                "integration_id",
                11,
                "owner",
                77,
                "success",
                true,
                "order",
                Json.object("id", 5005, "merchant_order_id", REFERENCE),
                "source_data",
                Json.object("pan", "4242", "sub_type", "Visa", "type", "card"));
        PaymobTransaction.SIGNED.stream()
                .filter(PaymobTransaction::isFlag)
                .forEach(flag -> sale.putIfAbsent(flag, false));
        sale.putAll(Json.object(changes));
        return sale;
    }

    static Map<String, Object> child(long id, long parent, String kind, long amount) {
        return sale(
                "id",
                id,
                "has_parent_transaction",
                true,
                "parent_transaction",
                parent,
                kind,
                true,
                "amount_cents",
                amount);
    }

    static String hmac(String text) {
        return Signature.hmacOf("HmacSHA512", KEY, text.getBytes(UTF_8));
    }

    static String hmac(Map<String, Object> transaction) {
        return hmac(new PaymobTransaction(Json.parse(Json.write(transaction))).signedText("false"));
    }

    static Notice notice(String query, byte[] body) {
        return new Notice(Map.of(), query, body, NOW);
    }

    static Notice callback(String type, Map<String, Object> object, String hmac) {
        return notice("hmac=" + hmac, Json.write(Json.object("type", type, "obj", object)));
    }
}
