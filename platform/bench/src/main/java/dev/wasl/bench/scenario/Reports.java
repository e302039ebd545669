package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.seed.Seed;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** A month's summary and the trial balance, with a million payments in that month. */
final class Reports {
    private static final int DAYS = 30;
    private static final int REQUESTS = 20;

    private Reports() {}

    static void run(Lab lab) {
        Merchant shop = new Merchant("shop").with("reconcile", "manual").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        int payments = lab.scaled(1_000_000);
        Seed seed = Seed.paid(wasl, shop, payments, DAYS);
        LocalDate first = LocalDate.ofInstant(seed.from(), ZoneOffset.UTC);
        LocalDate last = first.plusDays(DAYS - 1);
        wasl.store().settle();
        // Its classes are loaded by a report of days that have no entries.
        wasl.ask(shop.get("/v1/reports/summary?from=2000-01-01&to=2000-01-31"));

        String size = ", " + Report.amount(payments, "payments");
        Json summary = time(
                lab, wasl, "A month's summary" + size, shop.get("/v1/reports/summary?from=" + first + "&to=" + last));
        lab.report()
                .check(
                        "Its gross",
                        summary.get("totals").list().get(0).get("gross").integer(),
                        seed.total(payments));
        Json balances = time(lab, wasl, "The trial balance" + size, shop.get("/v1/ledger/balances?at=" + last));
        for (String side : List.of("debits", "credits")) {
            lab.report()
                    .check(
                            "Its " + side,
                            balances.get("data").list().stream()
                                    .mapToLong(row -> row.get(side).integer())
                                    .sum(),
                            seed.total(payments));
        }

        String day = "from=" + first.plusDays(DAYS / 2) + "&to=" + first.plusDays(DAYS / 2 + 1);
        lab.report()
                .figure(
                        "A page of payments by time of payment, p50",
                        wasl.repeat(shop.get("/v1/payments?by=paid&sort=newest&" + day), REQUESTS)
                                .requireNoFailure()
                                .millisAt(50),
                        "ms");
        lab.report()
                .figure(
                        "A page of the journal, p50",
                        wasl.repeat(shop.get("/v1/ledger/entries?" + day), REQUESTS)
                                .requireNoFailure()
                                .millisAt(50),
                        "ms");
    }

    /** The first request finds no day saved, as after an upgrade, and so sums every entry. */
    private static Json time(Lab lab, Wasl wasl, String name, Http.Request request) {
        wasl.store().sql().execute("delete from saved_days");
        lab.report()
                .figure(
                        name + ", with no day saved",
                        wasl.repeat(request, 1).requireNoFailure().millisAt(100),
                        "ms");
        lab.report()
                .atMost(
                        name + ", slowest of " + REQUESTS,
                        wasl.repeat(request, REQUESTS).requireNoFailure().millisAt(100),
                        1_000,
                        "ms");
        return wasl.ask(request);
    }
}
