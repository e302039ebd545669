package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Store;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * By how much the database's files grow for each payment that is a day old. A day here is a rush of payments, then the
 * product's own compression, then an ordinary vacuum. The first is not counted: its bodies take the room that those of
 * every later day reuse. So space that was freed but cannot be reused counts as growth.
 */
final class StoredBytes {
    private static final int DAYS = 3;
    private static final double TARGET = 3_500;

    private StoredBytes() {}

    static void run(Lab lab) {
        Report report = lab.report();
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        Store store = wasl.store();
        Wasl dayLater = lab.own(new Wasl(
                lab, store, store.address(), List.of(shop), Map.of("retention", Map.of("compress_after", "1ms"))));
        Traffic traffic = new StripeTraffic("stripe", wasl, shop);
        int daily = lab.scaled(20_000);
        Supplier<Map<String, Long>> day = () -> {
            traffic.rush(daily);
            dayLater.start();
            Await.until(
                    "the bodies are compressed",
                    () -> store.number("select count(*) from notice_bodies where compressed is null") == 0);
            dayLater.close();
            store.awaitFeed();
            store.settle();
            return store.bytesByTable("wasl");
        };

        Map<String, Long> first = day.get();
        Map<String, Long> last = first;
        for (int i = 0; i < DAYS; i++) {
            last = day.get();
        }

        Map<String, Double> growth = new TreeMap<>();
        last.forEach((table, bytes) ->
                growth.put(table, (double) (bytes - first.getOrDefault(table, 0L)) / (DAYS * daily)));
        report.figure("A notice with its headers", traffic.latest().get(0).length, "bytes");
        report.figure(
                "The same, compressed",
                (double) store.number("select avg(length(compressed))::bigint from notice_bodies"),
                "bytes");
        report.atMost(
                "Stored for each payment, a day old",
                growth.values().stream().mapToDouble(each -> each).sum(),
                TARGET,
                "bytes");
        growth.values().removeIf(bytes -> bytes < 10);
        growth.forEach((table, bytes) ->
                report.figure("Of which `" + table + "`, with its indexes", Math.rint(bytes), "bytes"));
        traffic.check(report);
        wasl.verify();
    }
}
