package dev.wasl.core.merchant;

import java.net.URI;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param accounts by provider id; one whose plugin is missing is left out
 * @param alertWebhook takes messages in Slack's format
 */
public record Merchant(
        String id,
        boolean live,
        ZoneId zone,
        boolean holdsSurplus,
        Map<String, GatewayAccount<?>> accounts,
        List<Endpoint> endpoints,
        @Nullable URI alertWebhook) {
    @Override
    public String toString() {
        return id;
    }
}
