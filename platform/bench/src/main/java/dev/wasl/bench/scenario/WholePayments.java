package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Peer;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Aside;
import dev.wasl.bench.load.Endpoint;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.load.Wire;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import dev.wasl.spi.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Whole payments: create, the gateway's checkout, its notice, and {@code payment.paid} at the endpoint. */
final class WholePayments {
    private static final int PAYERS = 256;
    private static final int STEADY_RATE = 1000;
    private static final int QUIET_RATE = 50;
    /** Never reached, but kept count of, as a real account's is. */
    private static final int RATE_LIMIT = 100_000;

    private static final Duration COLD_PERIOD = Duration.ofSeconds(10);
    private static final String ONE_HOST = "Whole payments";

    private final PaidEvents paid = new PaidEvents();
    private final Lab lab;
    private final Report report;
    private final Gateway<?> gateway;
    private final Merchant shop;
    private final Merchant neighbour;
    private final Wasl wasl;
    private int made;

    private WholePayments(Lab lab) throws IOException {
        this.lab = lab;
        report = lab.report();
        gateway = lab.instantGateway("stripe");
        List<Object> endpoints = lab.own(new Endpoint(paid::receive)).section();
        shop = new Merchant("shop").at(gateway, "rate_limit", RATE_LIMIT).with("endpoints", endpoints);
        neighbour = new Merchant("neighbour").at(lab.instantGateway("paymob"), "rate_limit", RATE_LIMIT);
        wasl = lab.host(List.of(shop, neighbour));
    }

    static void run(Lab lab) throws IOException {
        WholePayments scenario = new WholePayments(lab);
        double warm = scenario.warmRate();
        scenario.processorTime();
        scenario.timeToLink();
        scenario.report.atLeast("The first ten seconds / warm", scenario.coldRate() / warm, 0.6, "×");
        scenario.check();
    }

    static void scaleOut(Lab lab) throws IOException {
        WholePayments scenario = new WholePayments(lab);
        scenario.twoHosts();
        scenario.check();
    }

    static void fairness(Lab lab) throws IOException {
        WholePayments scenario = new WholePayments(lab);
        scenario.neighbourDuringRush();
        scenario.check();
    }

    /** A restart with a class archive. It comes last, so that it times the warming of the host and not of the generator. */
    private double coldRate() {
        wasl.makeClassArchive();
        wasl.close();
        wasl.start();
        Round first = rush(lab.scaled(20_000));
        long period = Math.min(COLD_PERIOD.toNanos(), first.nanos());
        double rate = paid.countBetween(first.began(), first.began() + period) * 1e9 / period;
        report.figure("The first ten seconds after a start", rate, "a second");
        return rate;
    }

    private double warmRate() {
        Contest contest = new Contest(lab).side(ONE_HOST, this::rush);
        if (lab.options().withPeer()) {
            Peer peer = new Peer(lab, wasl.store(), shop.stripeSecret());
            contest.side("Peer's notices", count -> peer.rush(StripeTraffic.notices(count, shop)))
                    .run(40_000, 20_000)
                    .rateAtLeast(ONE_HOST, 0.75, "Peer's notices");
            peer.check();
        } else {
            contest.run(40_000, 20_000);
        }
        return contest.of(ONE_HOST).rate();
    }

    private void processorTime() {
        int count = lab.scaled(20_000);
        List<byte[]> requests = prepare(count);
        List<String> names = List.of("the host", "PostgreSQL", "the payers, gateway and endpoint");
        Supplier<List<Duration>> used =
                () -> List.of(wasl.process().processorTime(), lab.postgres().processorTime(), lab.processorTime());
        List<Duration> before = used.get();
        long logBefore = wasl.store().logPosition();
        paid.await(pay(wasl, PAYERS, requests), made);
        List<Duration> after = used.get();
        for (int i = 0; i < names.size(); i++) {
            report.figure(
                    "Processor time for each payment in " + names.get(i),
                    after.get(i).minus(before.get(i)).toNanos() / 1e3 / count,
                    "µs");
        }
        report.figure(
                "Write-ahead log for each payment", (double) (wasl.store().logPosition() - logBefore) / count, "bytes");
    }

    private void timeToLink() {
        Round steady = paid.await(
                new Load.Target(wasl.port(), this::notice).open(STEADY_RATE, prepare(lab.scaled(STEADY_RATE * 20))),
                made);
        String measure = "From create to a payable link at " + STEADY_RATE + " a second";
        report.figure(measure + ", p50", steady.millisAt(50), "ms");
        report.atMost(measure + ", p99", steady.millisAt(99), 50, "ms");
    }

    private void twoHosts() {
        Wasl second = lab.own(new Wasl(lab, wasl.store(), wasl.store().address(), List.of(shop, neighbour), Map.of()));
        Contest one = new Contest(lab).side(ONE_HOST, this::rush).run(60_000, 20_000);
        second.start();
        Contest two = new Contest(lab).side("On two hosts", count -> {
            List<byte[]> requests = prepare(count);
            CompletableFuture<Round> there = Aside.get(() -> pay(second, PAYERS / 2, requests.subList(0, count / 2)));
            Round here = pay(wasl, PAYERS / 2, requests.subList(count / 2, count));
            return paid.await(Round.sum(List.of(here, there.join())), made);
        });
        double waits = wasl.store().lockWaitShareDuring(() -> two.run(120_000, 20_000));
        report.figure(
                "Rate: two hosts / one, on the same cores",
                two.of("On two hosts").rate() / one.of(ONE_HOST).rate(),
                "×");
        report.figure("Busy connections that were waiting for a lock", waits * 100, "%");
    }

    private void neighbourDuringRush() {
        int count = lab.scaled(QUIET_RATE * 20);
        Function<String, Round> checkouts =
                name -> Load.open(wasl.port(), QUIET_RATE, requests(neighbour, "paymob", name, 0, count))
                        .requireNoFailure();
        rush(lab.scaled(60_000));
        Load.closed(wasl.port(), 16, requests(neighbour, "paymob", "warm-", 0, lab.scaled(5_000)));
        List<byte[]> flood = prepare(lab.scaled(60_000));
        Round quiet = checkouts.apply("quiet-");
        CompletableFuture<Round> busy = Aside.get(() -> checkouts.apply("busy-"));
        report.figure("The flood", paid.await(pay(wasl, PAYERS, flood), made));
        while (!busy.isDone()) {
            paid.await(pay(wasl, PAYERS, requests(lab.scaled(20_000))), made);
        }
        report.figure("A merchant's checkouts on a quiet host", quiet.latency());
        report.figure("While another merchant floods it", busy.join().latency());
        report.atMost("p99: flooded / quiet", busy.join().millisAt(99) / quiet.millisAt(99), 2, "×");
        report.check(
                "The other merchant's checkouts",
                wasl.store()
                        .number(
                                "select count(*) from events where merchant = 'neighbour' and type = 'checkout.opened'"),
                lab.scaled(5_000) + 2L * count);
    }

    private void check() {
        report.check("Orders whose `payment.paid` arrived", paid.count(), made);
        report.check("Payments paid, booked and with evidence", Traffic.applied(wasl, "whole-"), made);
        report.check("Checkouts at the gateway", gateway.till().sales().size(), made);
    }

    private Round rush(int count) {
        return paid.await(pay(wasl, PAYERS, prepare(count)), made);
    }

    private Round pay(Wasl host, int payers, List<byte[]> requests) {
        return new Load.Target(host.port(), this::notice).closed(payers, requests);
    }

    private List<byte[]> prepare(int count) {
        wasl.store().awaitFeed();
        wasl.store().settle();
        return requests(count);
    }

    private List<byte[]> requests(int count) {
        made += count;
        return requests(shop, "stripe", "whole-", made - count, made);
    }

    private static List<byte[]> requests(Merchant merchant, String provider, String prefix, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(number -> merchant.payment(provider, prefix + Merchant.digits(number), 15_000, number)
                        .header("idempotency-key", prefix + number)
                        .header("prefer", "wait=30"))
                .map(Wire::bytesOf)
                .toList();
    }

    /** The payer pays at the link in the answer. */
    private byte[] notice(byte[] payment) {
        String link = Json.parse(payment).get("action.url").text();
        long sale = Long.parseLong(link.substring(link.lastIndexOf('/') + 1));
        return Wire.bytesOf(gateway.pay(gateway.till().find(sale).orElseThrow()));
    }
}
