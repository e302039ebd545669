package dev.wasl.server.money;

import dev.wasl.server.rig.Rig;
import java.util.List;
import java.util.Random;

/** A currency, a price in it, and the gateways at which a history pays it. */
record Market(String currency, long price, List<String> providers, List<String> holdingProviders) {
    /** Most are in Egypt. The others bring in the gateways that wait for a confirmation. */
    static Market draw(Random random) {
        return switch (random.nextInt(8)) {
            case 0, 1 ->
                new Market("USD", 12_000, List.of("paypal", "paypal", "stripe"), List.of("paypal", "paypal", "stripe"));
            case 2 -> new Market("IRR", 12_000_000, List.of("zarinpal"), List.of());
            default -> new Market("EGP", 12_000, Rig.providerIds(), List.of("paymob", "paytabs", "stripe"));
        };
    }
}
