package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An order as a V2 notification or a status answer shows it. Fawry's reference is the id of its attempt and charge. */
record FawryOrder(Json json) {
    String merchantReference() {
        return json.get("merchantRefNumber").text();
    }

    /** Empty until Fawry gives one. Some of its data has a slash in front, which must not make a second charge. */
    Optional<String> fawryReference() {
        return json.get("fawryRefNumber")
                .optionalText()
                .map(text -> text.replaceFirst("^/", ""))
                .filter(text -> !text.isBlank());
    }

    Optional<OrderStatus> status() {
        return OrderStatus.of(json.get("orderStatus").text());
    }

    Finding finding(@Nullable Instant paidAt) {
        OrderStatus status = status().orElseThrow(() -> new Malformed(
                "the order status " + json.get("orderStatus").text() + " does not say whether money was taken"));
        List<? extends Fact> facts = switch (status) {
            case UNPAID -> List.of();
            case UNDER_WAY -> fawryReference().map(Fact.Pending::new).stream().toList();
            case FAILED -> fawryReference().map(Fact.Declined::new).stream().toList();
            case CLOSED -> List.of(new Fact.Closed());
            case PAID -> List.of(charge(paidAt));
            case PARTLY_REFUNDED -> List.of(charge(paidAt), new Fact.RefundedSome(chargeId()));
            case REFUNDED -> List.of(charge(paidAt), new Fact.RefundedTotal(chargeId(), amount()));
        };
        return Finding.of(List.of(merchantReference()), facts);
    }

    boolean isDelivered() {
        return json.get("orderStatus").text().equalsIgnoreCase("DELIVERED");
    }

    /** Delivery proves no payment and undoes none: a booked charge stands, and any other order is still under way. */
    Finding delivered(List<Fact.Charged> booked) {
        Optional<Fact.Charged> charge =
                booked.stream().filter(each -> each.id().equals(chargeId())).findFirst();
        if (charge.isPresent() && !charge.get().amount().equals(amount())) {
            throw new Malformed("the delivered order " + chargeId() + " has another amount than its booked charge");
        }
        return Finding.of(merchantReference(), charge.isPresent() ? charge.get() : new Fact.Pending(chargeId()));
    }

    boolean contradictsSignature(Secret key) {
        Json signature = json.get("messageSignature");
        try {
            return signature.isPresent()
                    && !Recipe.NOTIFICATION.claimed(json, signature.text()).isMadeWith(key);
        } catch (Malformed e) {
            return true;
        }
    }

    private Fact charge(@Nullable Instant paidAt) {
        return new Fact.Charged(chargeId(), amount(), paidAt, method(), null);
    }

    private String chargeId() {
        return fawryReference().orElseThrow(() -> new Malformed("fawryRefNumber is missing"));
    }

    /** Without the fees that Fawry adds for the payer. */
    private Money amount() {
        return Money.ofMajor(json.get("orderAmount").decimal(), Fawry.CURRENCY);
    }

    /** Read from the two fields as they are signed, so that moving text between them changes nothing. */
    private @Nullable String method() {
        String signed = (json.get("paymentMethod").optionalText().orElse("")
                        + json.get("paymentRefrenceNumber").optionalText().orElse(""))
                .toUpperCase(Locale.ROOT);
        return Map.of(
                        "PAYATFAWRY",
                        "reference",
                        "CARD",
                        "card",
                        "PAYUSINGCC",
                        "card",
                        "MWALLET",
                        "mobile_wallet",
                        "MOBILE WALLET",
                        "mobile_wallet",
                        "VALU",
                        "valu")
                .entrySet()
                .stream()
                .filter(spelling -> signed.startsWith(spelling.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }
}
