package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Store;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.load.Wire;
import dev.wasl.spi.simulator.Sale;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Purchases at a steady rate over one bank link, while the bank gets slower and slower. */
final class SlowBank {
    private static final int RATE = 2000;
    private static final int CONCURRENCY = 256;
    private static final int CARDS = 100;
    private static final long PRICE = 15_000;
    private static final List<Integer> LATENCIES_IN_MILLIS = List.of(50, 500, 10_000);
    private static final String PENDING = "select count(*) from payments where status = 'pending'";

    private final Lab lab;
    private final Report report;
    private final int rate;
    private final Gateway<?> bank;
    private final Merchant shop;
    private final Wasl wasl;
    private final List<String> cards;
    private int made;

    private SlowBank(Lab lab) {
        this.lab = lab;
        report = lab.report();
        rate = lab.scaled(RATE);
        bank = lab.bank();
        shop = new Merchant("shop").at(bank, "concurrency", CONCURRENCY, "backlog_limit", 1_000_000);
        wasl = lab.host(List.of(shop));
        cards = IntStream.range(0, CARDS)
                .mapToObj(number ->
                        wasl.ask(shop.importCard(bank, number)).get("id").text())
                .toList();
    }

    static void run(Lab lab) {
        new SlowBank(lab).measure();
    }

    private void measure() {
        int seconds = Math.max(2, lab.scaled(30));
        offer(LATENCIES_IN_MILLIS.get(0), seconds / 2);
        drain();
        for (int millis : LATENCIES_IN_MILLIS) {
            String at = "Bank at " + Report.amount(millis, "ms") + ": ";
            long paidBefore = made;
            Round offered = offer(millis, seconds);
            report.figure(at + "purchases", offered.latency());
            report.atLeast(at + "taken", offered.rate(), rate * 0.99, "a second");
            report.check(at + "failed requests", offered.failed(), 0);
            report.figure(
                    at + "at the bank and not yet booked, as the offer ended",
                    (double) (bank.till().sales().size() - paid()),
                    "purchases");
            report.figure(at + "the host's threads", (double) wasl.threads(), "");
            report.figure(at + "live heap", wasl.liveHeapMegabytes(), "MB");
            drain();
            report.figure(
                    at + "paid, from the first request to the last answer",
                    (paid() - paidBefore) * 1e9 / offered.untilNow().nanos(),
                    "a second");
        }
        Store store = wasl.store();
        List<Sale> sales = bank.till().sales();
        report.check("Payments paid, against requests", paid(), made);
        report.check("Purchases at the bank, against requests", sales.size(), made);
        report.check(
                "The bank's books, against Wasl's ledger",
                sales.stream().mapToLong(Sale::held).sum(),
                store.number(
                        "select sum(amount * ((debit like 'gateway:%')::int - (credit like 'gateway:%')::int)) from entries"));
        Set<String> booked = new HashSet<>(store.texts("select transaction_id from charges"));
        report.checkNone(
                "Purchases at the bank that Wasl has not booked",
                sales.stream()
                        .filter(sale -> sale.held() > 0)
                        .map(bank.simulated()::chargeId)
                        .filter(id -> !booked.contains(id))
                        .toList());
        report.check("Connections to the bank", bank.frames().connections(), 1);
        wasl.close();
        wasl.verify();
    }

    private Round offer(int millis, int seconds) {
        bank.frames().delayAnswers(Duration.ofMillis(millis));
        int first = made;
        made += rate * seconds;
        List<byte[]> purchases = IntStream.range(first, made)
                .mapToObj(number -> shop.purchase(cards.get(number % CARDS), "order-" + number, PRICE)
                        .header("idempotency-key", "key-" + number))
                .map(Wire::bytesOf)
                .toList();
        Round offered = Load.open(wasl.port(), rate, purchases);
        report.progress("at " + millis + " ms: " + offered + ", statuses " + offered.statuses());
        return offered;
    }

    private long paid() {
        return wasl.store().number("select count(*) from charges");
    }

    /** The bank stays as slow as it was. Counting is dear, so it looks twice a second. */
    private void drain() {
        Await.within(Duration.ofMinutes(10), () -> {
            Await.pause(Duration.ofMillis(500));
            return wasl.store().number(PENDING) == 0;
        });
    }
}
