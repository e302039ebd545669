package dev.wasl.bench.faults;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.spi.Json;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The part of the app that charges a token over the bank link, and charges it anew whenever it hears that a charge failed. */
final class BankSales {
    private static final String ORDER = "bank-";
    private static final int HELD_PERCENT = 20;
    private static final int MAX_TRIES = 8;

    private final Merchant merchant;
    private final ShopApp app;
    private final Crowd clerks;
    private final Map<String, AtomicInteger> tries = new ConcurrentHashMap<>();
    private final Set<String> failures = ConcurrentHashMap.newKeySet();
    private volatile String card = "";

    BankSales(Merchant merchant, ShopApp app, Crowd clerks) {
        this.merchant = merchant;
        this.app = app;
        this.clerks = clerks;
    }

    void importToken(Gateway<?> bank) {
        card = app.create(merchant.importCard(bank, 0), "token").orElseThrow();
    }

    void sell(int number) {
        charge(ORDER + number);
    }

    void receive(byte[] body) {
        Json event = Json.parse(body);
        if (event.get("type").is("payment.failed")
                && event.get("data.order").text().startsWith(ORDER)
                && failures.add(event.get("id").text())) {
            clerks.add(() -> charge(event.get("data.order").text()));
        }
    }

    private void charge(String order) {
        int attempt = tries.computeIfAbsent(order, any -> new AtomicInteger()).incrementAndGet();
        if (attempt <= MAX_TRIES) {
            boolean held = Math.floorMod(order.hashCode() / 7, 100) < HELD_PERCENT;
            app.create(merchant.purchase(card, order, 9_000, "capture", held ? "manual" : null), order + "-" + attempt)
                    .ifPresent(app.payments::add);
        }
    }
}
