package dev.wasl.server.onboarding;

import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.StoredConfig;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stored merchant. Its logo and its alert webhook are not shown. */
public record MerchantView(
        String id,
        @Nullable String partner,
        MerchantConfig.Mode mode,
        String name,
        String timezone,

        @Schema(description = "New payments are refused, while notices and refunds go on.")
        boolean suspended,

        MerchantConfig.Surplus surplus,
        MerchantConfig.Reconcile reconcile,
        List<String> returnSchemes,
        @Nullable String color,
        boolean hasLogo,
        boolean hasAlertWebhook,

        @Schema(description = "As it was given. Empty if the plugins decide.")
        Map<String, Object> ways,

        @Schema(description = "The names of its accounts.") List<String> providers,
        Instant createdAt) {

    static MerchantView of(StoredMerchant stored) {
        MerchantConfig config = StoredConfig.read(stored);
        Map<String, Object> ways = new LinkedHashMap<>();
        if (stored.profile().settings().get("ways") instanceof Map<?, ?> given) {
            given.forEach((way, accounts) -> ways.put(way.toString(), accounts));
        }
        Integer color = config.brand().color();
        return new MerchantView(
                stored.id(),
                stored.partner(),
                config.mode(),
                config.brand().name(),
                config.timezone().getId(),
                stored.profile().suspended(),
                config.surplus(),
                config.reconcile(),
                config.returnSchemes().stream().sorted().toList(),
                color == null ? null : "#%06x".formatted(color),
                stored.profile().logoType() != null,
                config.alertWebhook().isPresent(),
                ways,
                List.copyOf(config.providerIds()),
                stored.createdAt());
    }
}
