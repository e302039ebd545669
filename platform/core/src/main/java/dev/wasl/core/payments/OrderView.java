package dev.wasl.core.payments;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.Amount;
import dev.wasl.spi.call.Checkouts;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record OrderView(
        String id,
        String order,

        @Schema(description = "`paid` stays after a refund. `cancelled` and `expired` mean that later money goes back.")
        Order.Status status,

        @Amount long amount,
        Currency currency,
        @Schema(allowableValues = {"automatic", "manual"}) String capture,
        boolean save,
        boolean livemode,
        Checkouts.Customer customer,
        @Nullable String description,
        @Nullable String returnUrl,
        @Nullable String wallet,
        @Nullable String method,

        @Schema(allowableValues = {"ar", "en", "fa"}) @Nullable
        String locale,

        Map<String, Object> metadata,

        @Schema(description = "Empty if the payer may choose any.")
        List<String> providers,

        @Schema(description = "Where the payer chooses how to pay. Null for an order that payments alone make up.")
        @Nullable
        URI checkoutUrl,

        Instant createdAt,

        @Schema(description = "Null for an order that payments alone make up, which never expires.") @Nullable
        Instant expiresAt,

        @Schema(description = "An event with this sequence or a lower one is already part of this answer.")
        int sequence,

        List<PaymentView> payments) {

    public static OrderView of(StoredOrder storedOrder, PublicUrls urls) {
        return of(storedOrder, storedOrder.order(), urls);
    }

    /** @param order the stored order as it is now, or as it once was */
    public static OrderView of(StoredOrder storedOrder, Order order, PublicUrls urls) {
        Optional<OrderSpec> spec = order.spec();
        List<PaymentView> payments = order.payments().stream()
                .map(payment -> PaymentView.of(order, payment.id(), storedOrder.detailsOf(payment.id()), urls))
                .toList();
        PersonalDetails details = storedOrder.detailsOf(order);
        return new OrderView(
                order.id().value(),
                order.name().value(),
                order.status(),
                order.terms().amount().minor(),
                order.terms().amount().currency(),
                PaymentView.captureOf(order.terms()),
                order.terms().save(),
                spec.map(OrderSpec::live).orElseGet(() -> order.latestPayment().live()),
                details.customer(),
                details.description(),
                details.returnUrl(),
                order.terms().wallet(),
                spec.map(OrderSpec::method).orElse(null),
                spec.map(OrderSpec::locale).orElse(null),
                details.metadata(),
                spec.map(OrderSpec::providers).orElse(List.of()),
                spec.map(urls::checkoutPage).orElse(null),
                storedOrder.history().at(1).at(),
                spec.map(OrderSpec::expiresAt).orElse(null),
                order.sequence(),
                payments);
    }
}
