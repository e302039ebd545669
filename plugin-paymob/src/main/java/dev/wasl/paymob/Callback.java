package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A request to the webhook URL, and the recipe that it must verify by. Its {@code type} and shape are unsigned, so they
 * choose the recipe and the meaning together: a transaction under another name fails that name's recipe, or is a hint.
 *
 * @param transactions none in the callbacks that sign no transaction
 * @param hintsOnly whether it came in a form that Paymob does not use to report a payment
 */
record Callback(Signature signature, List<Signed> transactions, boolean hintsOnly) {
    static final String ALGORITHM = "HmacSHA512";
    private static final int MOST_PARTS = 50;
    private static final String TOKEN_FIELDS = "card_subtype created_at email id masked_pan merchant_id order_id token";
    private static final String DELIVERY_FIELDS = "order_id order_delivery_status merchant_id merchant_name updated_at";

    record Signed(PaymobTransaction transaction, Signature signature) {
        static Signed of(Json json, String hmac) {
            PaymobTransaction transaction = new PaymobTransaction(json);
            Stream<String> texts =
                    Stream.of("false", "").map(transaction::signedText).distinct();
            return new Signed(
                    transaction, new AnyOf(texts.map(text -> hmac(text, hmac)).toList()));
        }
    }

    static Callback of(Notice notice) {
        if (notice.body().length == 0) {
            return about(List.of(Signed.of(redirected(notice), notice.parameter("hmac"))), true);
        }
        Json body = notice.json();
        Json object = body.get("obj");
        if (object.isObject()) {
            String hmac = notice.parameter("hmac");
            String type = body.get("type").optionalText().orElse("");
            return switch (type) {
                case "TOKEN" -> ignored(joined(object, TOKEN_FIELDS), hmac);
                case "DELIVERY_STATUS" -> ignored(joined(object, DELIVERY_FIELDS), hmac);
                default -> about(List.of(Signed.of(object, hmac)), !type.equals("TRANSACTION"));
            };
        }
        if (body.get("subscription_data").isPresent()) {
            return ignored(
                    body.get("trigger_type").text() + "for"
                            + body.get("subscription_data.id").text(),
                    body.get("hmac").text());
        }
        if (body.get("intention").isPresent()) {
            return ignored(
                    intentionText(body.get("intention")), body.get("hmac").text());
        }
        List<Json> parts = body.get("transactions").list();
        if (parts.isEmpty() || parts.size() > MOST_PARTS) {
            throw new Malformed(
                    "the body is neither a known callback nor a split payment of 1 to " + MOST_PARTS + " parts");
        }
        return about(
                parts.stream()
                        .map(part -> Signed.of(part, joined(part, "hmac")))
                        .toList(),
                false);
    }

    /** One field of each transaction that has it, verified or not. */
    Stream<String> values(String field) {
        return transactions.stream().flatMap(signed -> signed.transaction().json().get(field).optionalText().stream());
    }

    private static Callback about(List<Signed> transactions, boolean hintsOnly) {
        return new Callback(
                new AnyOf(transactions.stream().map(Signed::signature).toList()), transactions, hintsOnly);
    }

    private static Callback ignored(String text, String hmac) {
        return new Callback(hmac(text, hmac), List.of(), true);
    }

    /** The payer's redirect has a transaction's fields under flat names. */
    private static Json redirected(Notice notice) {
        Map<String, String> query = Form.decode(notice.query());
        Map<String, Object> fields = new HashMap<>(query);
        String order = query.getOrDefault("order", query.get("order_id"));
        fields.put("order", Json.object("id", order, "merchant_order_id", query.get("merchant_order_id")));
        Map<String, String> source = new HashMap<>();
        Stream.of("pan", "sub_type", "type").forEach(name -> source.put(name, query.get("source_data." + name)));
        fields.put("source_data", source);
        return Json.parse(Json.write(fields));
    }

    private static String intentionText(Json intention) {
        Json detail = intention.get("intention_detail").isPresent() ? intention.get("intention_detail") : intention;
        Money amount = Money.of(
                detail.get("amount").integer(),
                detail.get("currency").optionalText().orElse("EGP"));
        return amount.major().toPlainString() + intention.get("id").text();
    }

    private static String joined(Json object, String fields) {
        return Stream.of(fields.split(" "))
                .map(field -> object.get(field).optionalText().orElse(""))
                .collect(Collectors.joining());
    }

    private static Signature hmac(String text, String claimed) {
        return Signature.hmac(ALGORITHM, text.getBytes(UTF_8), List.of(claimed));
    }

    private record AnyOf(List<Signature> signatures) implements Signature {
        @Override
        public boolean isMadeWith(Secret key) {
            return signatures.stream().anyMatch(signature -> signature.isMadeWith(key));
        }

        @Override
        public List<String> textsSignedWith(Secret key) {
            return signatures.stream()
                    .flatMap(signature -> signature.textsSignedWith(key).stream())
                    .toList();
        }

        @Override
        public String signedText() {
            return signatures.stream().map(Signature::signedText).collect(Collectors.joining("\n"));
        }
    }
}
