package dev.wasl.core.deliveries;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.wasl.spi.Secret;
import java.util.List;
import java.util.StringJoiner;

/** Standard Webhooks 1.0, symmetric. */
public final class WebhookSignature {
    private WebhookSignature() {}

    /** One signature for each secret, so that a receiver can rotate its secret at any time. The body is UTF-8. */
    public static String of(List<Secret> secrets, String id, long timestamp, byte[] body) {
        StringJoiner signatures = new StringJoiner(" ");
        for (Secret secret : secrets) {
            try {
                signatures.add(new Webhook(secret.reveal()).sign(id, timestamp, new String(body, UTF_8)));
            } catch (EmptyWebhookSecretException | WebhookSigningException e) {
                throw new IllegalArgumentException("the endpoint's secret cannot sign", e);
            }
        }
        return signatures.toString();
    }
}
