package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Signature;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields that a message signs, in order. They are joined with nothing between, and an absent one adds nothing. */
enum Recipe {
    NOTIFICATION(
            "fawryRefNumber merchantRefNumber paymentAmount orderAmount orderStatus paymentMethod paymentRefrenceNumber"),
    CHARGE("merchantCode merchantRefNum customerProfileId paymentMethod amount"),
    CHARGE_ANSWER(
            "referenceNumber merchantRefNumber paymentAmount orderAmount orderStatus paymentMethod fawryFees shippingFees authNumber customerMail customerMobile"),
    HOSTED("merchantCode merchantRefNum customerProfileId returnUrl chargeItems"),
    ITEM("itemId quantity price"),
    STATUS("merchantCode merchantRefNumber"),
    REFUND("merchantCode referenceNumber refundAmount reason"),
    CANCEL("orderRefNo merchantAccount lang");

    private static final String ALGORITHM = "SHA-256";

    private final String fields;

    Recipe(String fields) {
        this.fields = fields;
    }

    Signature claimed(Json message, String hex) {
        return Signature.digest(ALGORITHM, text(message), "", hex);
    }

    /** The message with its signature added. */
    Map<String, Object> signed(Map<String, Object> message, Secret key) {
        String signature = Signature.digestOf(ALGORITHM, text(Json.parse(Json.write(message))) + key.reveal());
        Map<String, Object> signed = new LinkedHashMap<>(message);
        signed.put(this == NOTIFICATION ? "messageSignature" : "signature", signature);
        return signed;
    }

    private String text(Json message) {
        return Stream.of(fields.split(" "))
                .filter(field -> message.get(field).isPresent())
                .map(field -> render(field, message.get(field)))
                .collect(Collectors.joining());
    }

    private static String render(String field, Json value) {
        return switch (field) {
            case "amount", "paymentAmount", "orderAmount", "refundAmount", "price", "fawryFees", "shippingFees" ->
                Money.ofMajor(value.decimal(), Fawry.CURRENCY).major().toPlainString();
            case "chargeItems" ->
                value.list().stream()
                        .sorted(Comparator.comparing(item -> item.get("itemId").text()))
                        .map(ITEM::text)
                        .collect(Collectors.joining());
            default -> value.text();
        };
    }
}
