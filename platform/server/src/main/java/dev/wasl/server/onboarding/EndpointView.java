package dev.wasl.server.onboarding;

import dev.wasl.core.onboarding.StoredMerchant;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored merchant's endpoint. */
public record EndpointView(
        String id,
        String url,

        @Schema(description = "Empty for all but `payment.created`.")
        List<String> events,

        @Schema(description = "Shown once, when it is made or rotated. Null even in a repeat of that request.")
        @Nullable
        String secret,

        Instant createdAt) {

    static EndpointView of(StoredMerchant.Endpoint saved, @Nullable String secret) {
        return new EndpointView(saved.id(), saved.url(), saved.events(), secret, saved.createdAt());
    }

    @Override
    public String toString() {
        return id;
    }
}
