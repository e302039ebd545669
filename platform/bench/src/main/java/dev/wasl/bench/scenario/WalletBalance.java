package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.seed.Seed;
import dev.wasl.spi.call.Http;
import java.util.ArrayList;
import java.util.List;

/** Reading the balance of a wallet with a short history, and of one with a long history. */
final class WalletBalance {
    private WalletBalance() {}

    static void run(Lab lab) {
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        Contest contest = new Contest(lab);
        List<String> sides = new ArrayList<>();
        for (int entries : List.of(100, Math.max(200, lab.scaled(1_000_000)))) {
            String wallet = "w" + entries;
            String side = Report.amount(entries, "entries");
            Seed.topUps(wasl, shop, wallet, entries - Seed.MODELS);
            Http.Request read = shop.get("/v1/wallets/" + wallet);
            lab.report()
                    .check(
                            "The balance, against the sum of its " + side,
                            wasl.ask(read).get("balances.EGP").integer(),
                            wasl.store()
                                    .number("select sum(amount) from entries where credit = ?", "wallet:" + wallet));
            contest.side(side, count -> wasl.repeat(read, count));
            sides.add(side);
        }
        wasl.store().settle();
        contest.run(5_000, 2_000).latencyAtMost(50, sides.get(1), 2, sides.get(0));
    }
}
