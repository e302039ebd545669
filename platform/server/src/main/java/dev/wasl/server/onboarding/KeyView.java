package dev.wasl.server.onboarding;

import dev.wasl.core.merchants.Scope;
import dev.wasl.core.onboarding.StoredMerchant;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored merchant's API key. */
public record KeyView(
        String id,

        @Schema(description = "Shown once, when it is made. Null even in a repeat of that request.") @Nullable
        String key,

        @Nullable String name,
        List<Scope> scopes,
        String lastFour,
        Instant createdAt) {

    static KeyView of(StoredMerchant.HashedKey saved, @Nullable String key) {
        return new KeyView(
                saved.id(),
                key,
                saved.name(),
                saved.scopes().stream().sorted().toList(),
                saved.lastFour(),
                saved.createdAt());
    }

    @Override
    public String toString() {
        return id;
    }
}
