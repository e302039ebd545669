package dev.wasl.paypal;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.AccessToken;
import java.util.List;

public record PayPalSettings(String clientId, Secret secret, String webhookId, String baseUrl, AccessToken token) {
    static final List<Setting> ALL = List.of(
            Setting.of("client_id", Setting.Kind.TEXT, "Your app's Client ID, in PayPal's Developer Dashboard."),
            Setting.of("client_secret", Setting.Kind.SECRET, "The Secret key of the same app."),
            Setting.of("webhook_id", Setting.Kind.TEXT, "The Webhook ID shown beside Wasl's URL in that app."));

    static PayPalSettings read(Settings settings) {
        String webhookId = settings.text("webhook_id");
        if (settings.live() && webhookId.equals("WEBHOOK_ID")) {
            throw new InvalidField("webhook_id", "is that of PayPal's webhook simulator, which anyone can use");
        }
        String url = settings.baseUrl("https://api-m." + (settings.live() ? "paypal.com" : "sandbox.paypal.com"));
        Secret secret = settings.secret("client_secret");
        return new PayPalSettings(settings.text("client_id"), secret, webhookId, url, new AccessToken());
    }
}
