package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Store;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Wire;
import dev.wasl.bench.seed.Seed;
import dev.wasl.bench.traffic.StripeNotice;
import dev.wasl.spi.call.Http;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** All else that users call, one request at a time, on a usual database and on one ten times its size. */
final class Interfaces {
    private static final int CALLS = 400;

    private static final String METRICS_TOKEN = "for-the-benchmark";

    /** The ids are of payments from all over its history. */
    private record Site(Wasl wasl, Seed seed, List<String> payments, List<String> events) {}

    private final Lab lab;
    private final Merchant shop;
    private final int calls;
    private final Site usual;
    private final Site tenfold;

    private Interfaces(Lab lab) {
        this.lab = lab;
        // Refunds wait in the queue, since only their acceptance is timed.
        shop = new Merchant("shop").at(lab.gateway("stripe"), "rate_limit", 1, "concurrency", 1);
        calls = lab.scaled(CALLS);
        usual = site(lab.scaled(10_000));
        tenfold = site(lab.scaled(100_000));
    }

    static void run(Lab lab) {
        Interfaces scenario = new Interfaces(lab);
        scenario.timeRequests();
        scenario.timeCommands();
    }

    private Site site(int payments) {
        Wasl wasl = lab.host(List.of(shop), "metrics_token", METRICS_TOKEN);
        Seed seed = Seed.paid(wasl, shop, payments, 30);
        // Notices of no payment, which an erasure must search.
        wasl.rush(IntStream.range(0, payments / 10)
                        .mapToObj(i -> StripeNotice.aboutCustomer(seed.count() - 1 - i, shop.stripeSecret()))
                        .map(Wire::bytesOf)
                        .toList())
                .requireNoFailure();
        Await.until(
                "they are indexed",
                () -> wasl.store().number("select count(*) from notice_bodies where loose and mentions is null") == 0);
        wasl.store().awaitFeed();
        wasl.store().sql().execute("vacuum analyze");
        return new Site(
                wasl,
                seed,
                wasl.store().texts("select id from payments order by md5(id) limit ?", calls * 2),
                wasl.store().texts("select event_id from feed order by md5(event_id) limit ?", calls * 2));
    }

    private void timeRequests() {
        time(
                "Read a payment",
                site -> i -> shop.get("/v1/payments/" + site.payments().get(i)));
        time(
                "List 50 payments",
                site -> i -> shop.get("/v1/payments?after=" + site.payments().get(i)));
        time(
                "List 50 paid since a time",
                site -> i ->
                        shop.get("/v1/payments?status=paid&from=" + site.seed().time(i)));
        time("List by a status that none has", site -> i -> shop.get("/v1/payments?status=failed"));
        time(
                "Find by order",
                site -> i -> shop.get("/v1/payments?order=" + site.seed().order(i)));
        time(
                "Find by transaction",
                site -> i ->
                        shop.get("/v1/payments?transaction_id=" + site.seed().transactionId(i)));
        time(
                "Read 50 events",
                site -> i -> shop.get("/v1/events?after=" + site.events().get(i)));
        time(
                "Read a payment's notices",
                site -> i -> shop.get("/v1/payments/" + site.payments().get(i) + "/notices"));
        time(
                "Create a payment",
                site -> i -> shop.payment("stripe", "new-" + i, 15_000, i).header("idempotency-key", "new-" + i));
        time(
                "Refund",
                site -> i -> shop.post("/v1/payments/" + site.payments().get(i) + "/refunds", Map.of("amount", 100))
                        .header("idempotency-key", "refund-" + i));
        time(
                "The daily report",
                site -> i -> shop.get("/v1/reports/daily?date="
                        + LocalDate.ofInstant(site.seed().time(i), ZoneOffset.UTC)));
        time(
                "Metrics",
                site -> i -> Http.Request.of("GET", "/metrics").header("authorization", "Bearer " + METRICS_TOKEN));
        time(
                "Erase a payment",
                site -> i -> shop.post("/v1/payments/" + site.payments().get(i) + "/erase", Map.of()));
        time(
                "Erase a customer",
                site -> i -> shop.post(
                        "/v1/customers/erase",
                        Map.of("email", Merchant.email(site.seed().count() - 1 - i))));
        for (Site site : List.of(usual, tenfold)) {
            Store store = site.wasl().store();
            lab.report()
                    .check(
                            "Payments stored",
                            store.number("select count(*) from payments"),
                            site.seed().count() + Seed.MODELS + calls * 2L);
            lab.report().check("Refunds stored", store.number("select count(*) from refunds"), calls * 2L);
            lab.report()
                    .check(
                            "Notices of no payment that erasures left",
                            store.number("select count(*) from notice_bodies where loose"),
                            site.seed().count() / 10 - calls * 2L);
        }
    }

    /** As many requests again warm each host first. */
    private void time(String name, Function<Site, IntFunction<Http.Request>> request) {
        List<Double> medians = new ArrayList<>();
        for (int first : List.of(0, calls)) {
            medians.clear();
            for (Site site : List.of(usual, tenfold)) {
                List<byte[]> requests = IntStream.range(first, first + calls)
                        .mapToObj(request.apply(site))
                        .map(Wire::bytesOf)
                        .toList();
                medians.add(Load.closed(site.wasl().port(), 1, requests)
                        .requireNoFailure()
                        .millisAt(50));
            }
        }
        compare(name + ", p50", medians.get(0), medians.get(1), "ms");
    }

    private void timeCommands() {
        compare("`wasl verify`", usual.wasl().verify(), tenfold.wasl().verify(), "s");
        usual.wasl().close();
        tenfold.wasl().close();
        Path small = lab.file("backup.zip");
        Path large = lab.file("backup.zip");
        compare("`wasl backup`", seconds(usual.wasl(), "backup", small), seconds(tenfold.wasl(), "backup", large), "s");
        compare("`wasl restore`", restore(small, usual), restore(large, tenfold), "s");
        timeCommand("--version");
        timeCommand("plugins", "--config", usual.wasl().config().toString());
        timeCommand("check", "--offline", "--config", usual.wasl().config().toString());
        timeCommand("init", "--config", lab.file("new.yaml").toString());
        double usualStart = usual.wasl().start();
        usual.wasl().close();
        compare("`wasl serve`, until ready", usualStart, tenfold.wasl().start(), "s");
    }

    private double restore(Path backup, Site original) {
        Store store = lab.database();
        double seconds = seconds(new Wasl(lab, store, store.address(), List.of(shop), Map.of()), "restore", backup);
        String count = "select count(*) from payments";
        lab.report()
                .check(
                        "Payments restored",
                        store.number(count),
                        original.wasl().store().number(count));
        return seconds;
    }

    private void timeCommand(String... arguments) {
        lab.report().figure("`wasl " + arguments[0] + "`", seconds(usual.wasl(), arguments), "s");
    }

    private static double seconds(Wasl wasl, String command, Path file) {
        return seconds(wasl, command, "--config", wasl.config().toString(), file.toString());
    }

    private static double seconds(Wasl wasl, String... arguments) {
        Wasl.Ended ended = wasl.command(arguments);
        if (ended.exitCode() != 0) {
            throw new IllegalStateException("wasl " + arguments[0] + " failed: " + ended.output());
        }
        return ended.seconds();
    }

    private void compare(String measure, double small, double large, String unit) {
        lab.report()
                .figure(
                        measure,
                        "%s with %s, %s with %s (%s)"
                                .formatted(
                                        Report.amount(small, unit),
                                        Report.amount(usual.seed().count(), "payments"),
                                        Report.amount(large, unit),
                                        Report.amount(tenfold.seed().count(), ""),
                                        Report.amount(large / small, "×")));
    }
}
