package dev.wasl.core.cards;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A saved card, without its token. */
public record PaymentMethodView(
        String id,
        String provider,
        @Schema(description = "Your id for the customer.") String customer,

        @Schema(description = "In lower case, such as `visa`.") @Nullable
        String brand,

        @Nullable String lastFour,

        @Schema(description = "The card's last month, such as `2030-12`.") @Nullable
        String expires,

        Instant createdAt) {}
