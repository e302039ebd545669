package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.seed.Seed;
import dev.wasl.spi.Json;
import java.util.List;

/** Shows that the history which other scenarios start from is one that the product accepts as its own. */
final class Seeding {
    private Seeding() {}

    static void run(Lab lab) {
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        Seed.topUps(wasl, shop, "wallet", 100);
        long began = System.nanoTime();
        Seed seed = Seed.paid(wasl, shop, lab.scaled(100_000), 30);
        lab.report().figure("Payments seeded", seed.count() * 1e9 / (System.nanoTime() - began), "a second");
        int last = seed.count() - 1;
        List<Json> found = wasl.ask(shop.get("/v1/payments?transaction_id=" + seed.transactionId(last)))
                .get("data")
                .list();
        lab.report()
                .check("Amount of the last one", found.get(0).get("amount_paid").integer(), seed.amount(last));
        wasl.verify();
    }
}
