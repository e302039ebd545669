package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** V2 notifications are posted as JSON. The older V1 is a query, and is never more than a hint. */
final class FawryNotices {
    private FawryNotices() {}

    static Signature signature(Notice notice) {
        if (isV1(notice)) {
            String text = Stream.of("Amount", "FawryRefNo", "MerchantRefNo", "OrderStatus")
                    .map(notice::parameter)
                    .collect(Collectors.joining());
            return Signature.digest("MD5", "", text, notice.parameter("MessageSignature"));
        }
        return Recipe.NOTIFICATION.claimed(
                notice.json(), notice.json().get("messageSignature").text());
    }

    static String reference(Notice notice) {
        return isV1(notice) ? notice.parameter("MerchantRefNo") : new FawryOrder(notice.json()).merchantReference();
    }

    static Reading read(Notice notice) {
        if (isV1(notice)) {
            return Reading.of(Finding.of(reference(notice), new Fact.Hint(notice.parameter("FawryRefNo"))))
                    .replying("SUCCESS");
        }
        FawryOrder order = new FawryOrder(notice.json());
        // The time of payment is not signed.
        return Reading.of(
                hasOneCut(order)
                        ? order.finding(null)
                        : Finding.of(
                                order.merchantReference(),
                                new Fact.Hint(order.fawryReference().orElse(null))));
    }

    /**
     * Digits, a letter and a fixed length, two amounts of two decimals, and a known word: each ends where the next
     * begins. Any looser, and the signature that a payer sees in the redirect can be cut into another order's payment.
     */
    private static boolean hasOneCut(FawryOrder order) {
        Json json = order.json();
        return Stream.of("fawryRefNumber", "paymentAmount", "orderAmount", "orderStatus")
                        .allMatch(field -> json.get(field).isPresent())
                && json.get("fawryRefNumber").text().matches("\\d+")
                && CheckoutKey.isWaslReference(order.merchantReference())
                && order.status().isPresent();
    }

    private static boolean isV1(Notice notice) {
        return notice.body().length == 0;
    }
}
