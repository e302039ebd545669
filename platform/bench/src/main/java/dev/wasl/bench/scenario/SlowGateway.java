package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Aside;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.load.Wire;
import dev.wasl.server.simulation.Faults;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** New payments at a steady rate while their gateway gets slower and slower, and a second gateway stays quick. */
final class SlowGateway {
    private static final int RATE = 2000;
    private static final int SIDE_RATE = 20;
    private static final int CONCURRENCY = 256;
    private static final List<Integer> LATENCIES_IN_MILLIS = List.of(50, 500, 10_000);

    private record Phase(String name, Round payments, Round others, Round health, double heap) {}

    private final Lab lab;
    private final Gateway<?> slow;
    private final Gateway<?> quick;
    private final Merchant shop;
    private final Wasl wasl;
    private int made;

    private SlowGateway(Lab lab) {
        this.lab = lab;
        slow = lab.gateway("stripe");
        quick = lab.gateway("paymob");
        shop = new Merchant("shop")
                .at(slow, "rate_limit", RATE * 5, "concurrency", CONCURRENCY)
                .at(quick, "rate_limit", RATE);
        wasl = lab.host(List.of(shop));
    }

    static void run(Lab lab) {
        new SlowGateway(lab).measure();
    }

    private void measure() {
        Report report = lab.report();
        offer(LATENCIES_IN_MILLIS.get(0), lab.scaled(15));
        drain();
        List<Phase> phases = LATENCIES_IN_MILLIS.stream()
                .map(millis -> offer(millis, lab.scaled(30)))
                .toList();
        Phase first = phases.get(0);
        for (Phase phase : phases) {
            String at = "Gateway at " + phase.name() + ": ";
            report.figure(at + "new payments", phase.payments().latency());
            // A host that fell behind in the first phase would make the later ones look good.
            report.atLeast(at + "taken", phase.payments().rate(), RATE * 0.99, "a second");
            report.figure(at + "the other gateway's checkouts", phase.others().latency());
            report.figure(at + "health checks", phase.health().latency());
            report.figure(at + "live heap", phase.heap(), "MB");
            report.atMost(
                    at + "failed requests",
                    (double) (phase.payments().failed()
                            + phase.others().failed()
                            + phase.health().failed()),
                    0,
                    "");
            if (!phase.equals(first)) {
                String against = " / at " + first.name();
                report.atMost(
                        at + "p99" + against,
                        phase.payments().millisAt(99) / first.payments().millisAt(99),
                        1.5,
                        "×");
                report.atMost(
                        at + "the other gateway's p99" + against,
                        phase.others().millisAt(99) / first.others().millisAt(99),
                        1.5,
                        "×");
                report.atMost(at + "live heap" + against, phase.heap() / first.heap(), 1.25, "×");
            }
        }
        report.figure("Backlog at the end", (double) wasl.store().jobsIn("checkouts"), "checkouts");
        report.figure("Drained, once the gateway was quick, in", drain(), "s");
        report.check(
                "Checkouts opened, against payments",
                wasl.store().number("select count(*) from events where type = 'checkout.opened'"),
                made);
        report.check(
                "Checkouts at the gateways",
                slow.till().sales().size() + (long) quick.till().sales().size(),
                made);
    }

    /** The other gateway's requests wait for their checkout, so their latency is the time until a payer could pay. */
    private Phase offer(int millis, int seconds) {
        answerIn(millis);
        List<byte[]> payments = requests(slow, RATE * seconds, UnaryOperator.identity());
        List<byte[]> waiting = requests(quick, SIDE_RATE * seconds, request -> request.header("prefer", "wait=30"));
        List<byte[]> checks = Collections.nCopies(SIDE_RATE * seconds, Wire.bytesOf(Http.Request.of("GET", "/readyz")));
        CompletableFuture<Round> others = Aside.get(() -> Load.open(wasl.port(), SIDE_RATE, waiting));
        CompletableFuture<Round> health = Aside.get(() -> Load.open(wasl.port(), SIDE_RATE, checks));
        Round offered = Load.open(wasl.port(), RATE, payments);
        lab.report().progress("at " + millis + " ms: " + offered + ", statuses " + offered.statuses());
        return new Phase(Report.amount(millis, "ms"), offered, others.join(), health.join(), wasl.liveHeapMegabytes());
    }

    private List<byte[]> requests(Gateway<?> gateway, int count, UnaryOperator<Http.Request> finish) {
        made += count;
        return IntStream.range(made - count, made)
                .mapToObj(number -> shop.payment(gateway.provider(), "order-" + number, 15_000, number)
                        .header("idempotency-key", "key-" + number))
                .map(finish)
                .map(Wire::bytesOf)
                .toList();
    }

    private double drain() {
        long began = System.nanoTime();
        answerIn(0);
        Await.within(Duration.ofMinutes(10), () -> wasl.store().jobsIn("checkouts") == 0);
        return (System.nanoTime() - began) / 1e9;
    }

    private void answerIn(int millis) {
        slow.simulated().misbehave(new Faults(0, 0, 0, Duration.ZERO, 0, 0, 0, Duration.ofMillis(millis)));
    }
}
