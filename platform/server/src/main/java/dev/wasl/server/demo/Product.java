package dev.wasl.server.demo;

import dev.wasl.core.support.EnumNames;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Money;
import java.util.List;

public enum Product {
    CARDAMOM(18_500),
    HARAR(32_000),
    KANAKA(45_000);

    /** What the shop sells in, its own first. The others are for gateways that take no pounds. */
    static final List<String> CURRENCIES = List.of("EGP", "USD", "IRR");

    private final long piastres;

    Product(long piastres) {
        this.piastres = piastres;
    }

    public Money price() {
        return Money.of(piastres, "EGP");
    }

    /** At made-up rates. */
    Money priceIn(String currency) {
        return switch (currency) {
            case "USD" -> Money.of(piastres / 50, currency);
            case "IRR" -> Money.of(piastres * 10_000, currency);
            default -> price();
        };
    }

    public String nameIn(Messages messages) {
        return messages.get(EnumNames.of(this) + ".name");
    }
}
