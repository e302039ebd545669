package ${package};

import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import java.util.List;

/** One account. A {@code Secret} does not print itself, and the host masks it in all that it stores. */
public record GatewaySettings(String baseUrl, Secret apiKey, List<Secret> webhookSecrets) {
    Http.Request request(String method, String path) {
        return Http.Request.of(method, baseUrl + path).header("Authorization", authorization());
    }

    String authorization() {
        return "Bearer " + apiKey.reveal();
    }
}
