package ${package};

import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import java.util.List;

/** One account. A {@code Secret} does not print itself, and the host masks it in all that it stores. */
public record GatewaySettings(String baseUrl, Secret apiKey, List<Secret> webhookSecrets) {
    static Client client(Account<GatewaySettings> account) {
        GatewaySettings settings = account.settings();
        return Client.of(account, settings.baseUrl())
                .bearer(settings.apiKey())
                // Only the gateway's own words say that there is no such payment. A wrong address gives a 404 too.
                .missingWhen((status, body) -> status == 404 && body.get("error").is("no such payment"));
    }
}
