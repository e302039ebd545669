package dev.wasl.stripe;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import java.util.List;

public record StripeSettings(Secret secretKey, List<Secret> webhookSecrets, String baseUrl, boolean live) {
    static StripeSettings read(Settings settings) {
        Secret key = settings.secret("secret_key");
        String otherMode = settings.live() ? "test" : "live";
        if (key.reveal().matches("[sr]k_" + otherMode + "_.*")) {
            throw new InvalidField(
                    "secret_key", "is a " + otherMode + " key, but the merchant's mode is not " + otherMode);
        }
        return new StripeSettings(
                key,
                settings.signingSecrets("webhook_secret"),
                settings.baseUrl("https://api.stripe.com"),
                settings.live());
    }
}
