package dev.wasl.iso8583;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.testkit.TestAccount;
import java.net.URI;
import java.util.List;
import java.util.Map;

final class Fixtures {
    static final String MAC_KEY = "0123456789ABCDEFFEDCBA9876543210";
    static final Money PRICE = Money.of(15_000, "EGP");

    private Fixtures() {}

    /** With some names and values replaced. */
    static Map<String, Object> section(Object... changes) {
        Map<String, Object> section = Json.object(
                "host",
                "127.0.0.1",
                "port",
                "9",
                "terminal_id",
                "TERM0001",
                "merchant_id",
                "MERCHANT0000001",
                "acquirer_id",
                "123456",
                "token_prefixes",
                List.of("999"));
        section.putAll(Json.object(changes));
        return section;
    }

    static Iso8583Settings settings(Object... changes) {
        return Iso8583Settings.read(new Settings(section(changes), false));
    }

    static SavedCards.Request charge(Secret token, boolean hold) {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-1", PRICE, new Checkouts.Customer(null, null, null), null, null, "en", false, hold);
        return new SavedCards.Request("W1", purchase, token, null, URI.create(TestAccount.BASE_URL));
    }
}
