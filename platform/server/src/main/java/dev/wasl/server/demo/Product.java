package dev.wasl.server.demo;

import dev.wasl.core.text.Names;
import dev.wasl.server.page.Words;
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

    public String nameIn(Words words) {
        return words.get(Names.of(this) + ".name");
    }
}
