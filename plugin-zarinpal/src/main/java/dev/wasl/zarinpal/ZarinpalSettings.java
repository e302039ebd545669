package dev.wasl.zarinpal;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** @param terminal null if the account cannot refund */
record ZarinpalSettings(
        String baseUrl,
        boolean live,
        Secret merchantId,
        @Nullable Terminal terminal) {
    /** The account at the GraphQL API, which makes and lists refunds. */
    record Terminal(String baseUrl, String id, Secret accessToken) {}

    static final List<Setting> DESCRIPTION = List.of(
            Setting.of(
                    "merchant_id",
                    Setting.Kind.SECRET,
                    "The 36-character id in the terminal's settings in the panel. The sandbox takes any UUID."),
            Setting.of("terminal_id", Setting.Kind.TEXT, "For refunds: the terminal's number in the panel.")
                    .optional(),
            Setting.of("access_token", Setting.Kind.SECRET, "For refunds: a token for Zarinpal's GraphQL API.")
                    .optional());

    static ZarinpalSettings read(Settings settings) {
        return new ZarinpalSettings(
                settings.baseUrl(settings.live() ? "https://payment.zarinpal.com" : "https://sandbox.zarinpal.com"),
                settings.live(),
                settings.secret("merchant_id"),
                terminal(settings));
    }

    private static @Nullable Terminal terminal(Settings settings) {
        Optional<String> id = settings.optionalText("terminal_id");
        Optional<Secret> token = settings.optionalSecret("access_token");
        if (id.isEmpty() && token.isEmpty()) {
            return null;
        }
        if (id.isEmpty() || token.isEmpty()) {
            throw new InvalidField(id.isEmpty() ? "terminal_id" : "access_token", "is required for refunds");
        }
        // This API has no sandbox, and a sandbox payment's receipt number could match a real payment.
        if (!settings.live() && settings.optionalText("base_url").isEmpty()) {
            return null;
        }
        return new Terminal(settings.baseUrl("https://next.zarinpal.com"), id.get(), token.get());
    }
}
