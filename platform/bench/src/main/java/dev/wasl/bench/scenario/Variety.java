package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.seed.Seed;
import dev.wasl.bench.traffic.CheckoutTraffic;
import dev.wasl.bench.traffic.PaymobTraffic;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The same rush of notices under other conditions, each beside the plain one. */
final class Variety {
    private static final double SHARE_OF_PLAIN = 0.8;
    static final String PLAIN = "Plain Stripe";

    private Variety() {}

    static void gateways(Lab lab) {
        Gateway<?> paymob = lab.gateway("paymob");
        Gateway<?> fawry = lab.gateway("fawry");
        Merchant shop =
                new Merchant("shop").at(lab.gateway("stripe")).at(paymob).at(fawry, "rate_limit", 100_000);
        Wasl wasl = lab.host(List.of(shop));
        Map<String, Traffic> sides = new LinkedHashMap<>();
        sides.put("Fawry", new CheckoutTraffic(wasl, shop, fawry));
        sides.put("Paymob", new PaymobTraffic(wasl, shop, paymob));
        sides.put("One wallet", new StripeTraffic("wallet", wasl, List.of(shop), "shared"));
        sides.put(PLAIN, new StripeTraffic("stripe", wasl, shop));
        compare(lab, sides, 20_000, 15_000);
        lab.report()
                .check(
                        "The wallet's balance, against its orders",
                        wasl.ask(shop.get("/v1/wallets/shared"))
                                .get("balances.EGP")
                                .integer(),
                        wasl.store().number("select sum(amount) from orders where wallet = 'shared'"));
    }

    static void merchants(Lab lab) {
        Gateway<?> stripe = lab.gateway("stripe");
        List<Merchant> shops = IntStream.range(0, 1000)
                .mapToObj(i -> new Merchant("shop" + i).at(stripe, "webhook_secret", "whsec_of_shop" + i))
                .toList();
        besidePlain(lab, "1,000 merchants", new StripeTraffic("many", lab.host(shops), shops, null));
    }

    static void stored(Lab lab) {
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        int count = Seed.paid(wasl, shop, lab.scaled(2_000_000), 365).count();
        lab.report().progress("seeded");
        wasl.store().awaitFeed();
        wasl.store().settle();
        lab.report().atMost("From launch to ready, median of three", wasl.medianStart(), 3, "s");
        besidePlain(lab, Report.amount(count, "stored"), new StripeTraffic("full", wasl, shop));
    }

    private static void besidePlain(Lab lab, String name, Traffic traffic) {
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Traffic plain = new StripeTraffic("plain", lab.host(List.of(shop)), shop);
        compare(lab, new TreeMap<>(Map.of(name, traffic, PLAIN, plain)), 50_000, 20_000);
    }

    static void compare(Lab lab, Map<String, Traffic> sides, int warmUp, int size) {
        Contest contest = new Contest(lab);
        sides.forEach((name, traffic) -> contest.side(name, traffic::rush));
        contest.run(warmUp, size);
        sides.keySet().stream()
                .filter(name -> !name.equals(PLAIN))
                .forEach(name -> contest.rateAtLeast(name, SHARE_OF_PLAIN, PLAIN));
        sides.values().forEach(traffic -> traffic.check(lab.report()));
    }
}
