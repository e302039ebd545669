package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Aside;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.load.Wire;
import dev.wasl.bench.traffic.StripeNotice;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Genuine notices at a steady rate, while wrongly signed ones for unpaid payments come as fast as they are refused. */
final class Flood {
    private static final int GENUINE_RATE = 500;
    private static final int TARGETS = 500;
    private static final int FORGED_AT_A_TIME = 20_000;

    private Flood() {}

    static void run(Lab lab) {
        Report report = lab.report();
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        Traffic traffic = new StripeTraffic("genuine", wasl, shop);
        traffic.rush(lab.scaled(20_000));
        List<byte[]> forgeries =
                IntStream.range(0, TARGETS).mapToObj(i -> forge(wasl, shop, i)).toList();
        List<byte[]> wave = IntStream.range(0, lab.scaled(FORGED_AT_A_TIME))
                .mapToObj(i -> forgeries.get(i % TARGETS))
                .toList();
        List<Round> waves = new ArrayList<>();
        Round genuine = traffic.round(lab.scaled(GENUINE_RATE * 20), notices -> {
            CompletableFuture<Round> steady = Aside.get(() -> Load.open(wasl.port(), GENUINE_RATE, notices));
            do {
                waves.add(wasl.rush(wave));
            } while (!steady.isDone());
            return steady.join();
        });
        Round forged = Round.sum(waves);
        report.figure("Forged notices refused", forged.failed() * 1e9 / forged.nanos(), "a second");
        report.figure("Genuine notices meanwhile", genuine);
        traffic.check(report);
        report.check(
                "Forged notices answered 401",
                forged.statuses().getOrDefault(401, 0L),
                (long) wave.size() * waves.size());
        report.check(
                "Payments that they named, still pending",
                wasl.store().number("select count(*) from payments where status = 'pending'"),
                TARGETS);
    }

    private static byte[] forge(Wasl wasl, Merchant shop, int number) {
        StripeNotice notice = new StripeNotice("unpaid" + number, "unpaid-" + number, 10_000);
        wasl.ask(notice.tracking(shop, number, null));
        return Wire.bytesOf(notice.signedWith("whsec_wrong"));
    }
}
