package dev.wasl.server.demo;

import dev.wasl.core.support.EnumNames;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Money;

public enum Product {
    CARDAMOM(18_500),
    HARAR(32_000),
    KANAKA(45_000);

    private final long piastres;

    Product(long piastres) {
        this.piastres = piastres;
    }

    public Money price() {
        return Money.of(piastres, "EGP");
    }

    public String nameIn(Messages messages) {
        return messages.get(EnumNames.of(this) + ".name");
    }
}
