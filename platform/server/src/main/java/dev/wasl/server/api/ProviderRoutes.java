package dev.wasl.server.api;

import static dev.wasl.server.api.Access.READ;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.gateways.AccountHealth;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.server.plugin.Ability;
import dev.wasl.spi.call.Checkouts;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.stream.Stream;

/** A merchant's gateway accounts. */
@Route.Tag("Providers")
public record ProviderRoutes(AccountHealth health) {
    record ProviderView(
            @Schema(description = "What a payment gives as `provider`.")
            String name,

            @Schema(description = "The configured `display_name`, or else the name.")
            String displayName,

            @Schema(description = "What a payment may give as `method`.")
            List<String> methods,

            @Schema(description = "What a payer calls them, such as `card` and `mobile_wallet`.")
            List<String> ways,

            List<Ability> abilities,

            @Schema(description = "As the host that answers has seen it.")
            AccountHealth.Status health) {}

    record ProviderList(List<ProviderView> data) {}

    @Route(value = "GET /providers", access = READ, summary = "List your gateway accounts, with their health")
    ProviderList listProviders(ApiRequest request) {
        return new ProviderList(
                request.merchant().accounts().values().stream().map(this::view).toList());
    }

    private ProviderView view(GatewayAccount<?> account) {
        List<Checkouts.Way> ways = account.ways();
        return new ProviderView(
                account.providerId(),
                requireNonNullElse(account.displayName(), account.providerId()),
                ways.stream()
                        .flatMap(way -> Stream.ofNullable(way.method()))
                        .distinct()
                        .toList(),
                ways.stream().map(Checkouts.Way::name).distinct().toList(),
                List.copyOf(Ability.of(account.provider())),
                health.status(account));
    }
}
