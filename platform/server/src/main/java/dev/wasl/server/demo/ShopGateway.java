package dev.wasl.server.demo;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import java.util.Optional;

/**
 * A simulated gateway that the shop can sell through.
 *
 * @param currency the first of the shop's that it takes
 */
public record ShopGateway(String provider, String currency, boolean takesCards) {
    static <S> Optional<ShopGateway> of(Provider<S> provider) {
        return provider.simulator()
                .flatMap(simulator -> provider.checkouts().flatMap(checkouts -> {
                    S settings = provider.settings(new Settings(simulator.settings(Demo.MERCHANT), false));
                    boolean cards = checkouts.ways(settings).stream()
                            .anyMatch(way -> way.name().equals(Checkouts.Way.CARD));
                    return Product.CURRENCIES.stream()
                            .filter(currency -> takes(checkouts, settings, currency))
                            .findFirst()
                            .map(currency -> new ShopGateway(provider.id(), currency, cards));
                }));
    }

    boolean takesPounds() {
        return currency.equals(Product.CURRENCIES.get(0));
    }

    private static <S> boolean takes(Checkouts<S> checkouts, S settings, String currency) {
        try {
            checkouts.offer(
                    settings,
                    new Checkouts.Purchase(
                            "A-1", Product.CARDAMOM.priceIn(currency), Orders.CUSTOMER, null, null, "en"));
            return true;
        } catch (InvalidField refused) {
            return false;
        }
    }
}
