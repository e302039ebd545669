package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Peer;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import java.util.List;

/** Distinct Stripe notices, in a rush and one at a time, beside the peer. */
final class NoticeRate {
    private NoticeRate() {}

    static void run(Lab lab) {
        Report report = lab.report();
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe"));
        Wasl wasl = lab.host(List.of(shop));
        Traffic traffic = new StripeTraffic("stripe", wasl, shop);
        Contest rush = new Contest(lab).side("Wasl", traffic::rush);
        Contest lone = new Contest(lab)
                .side(
                        "Wasl, lone notice",
                        count -> traffic.round(count, notices -> Load.closed(wasl.port(), 1, notices)));
        Peer peer = lab.options().withPeer() ? new Peer(lab, wasl.store(), shop.stripeSecret()) : null;
        if (peer != null) {
            rush.side("Peer", count -> peer.rush(traffic.latest()));
            lone.side("Peer, lone notice", count -> peer.oneAtATime(traffic.latest()));
        }
        lab.options().baseline().ifPresent(home -> {
            Wasl other = lab.hostOf(home, List.of(shop));
            Traffic same = new StripeTraffic("stripe", other, shop);
            rush.side("Baseline", count -> {
                Round round = same.rush(count);
                other.store().awaitFeed();
                return round;
            });
        });
        rush.run(60_000, 30_000);
        lab.options().baseline().ifPresent(any -> rush.rateAtLeast("Wasl", 1, "Baseline"));
        lone.run(1_000, 500);
        if (peer != null) {
            rush.rateAtLeast("Wasl", 3, "Peer");
            rush.latencyAtMost(99, "Wasl", 1, "Peer");
            lone.latencyAtMost(50, "Wasl, lone notice", 2, "Peer, lone notice");
            report.figure("Peer: stored per payment", (double) wasl.store().bytesIn("stripe") / peer.stored(), "bytes");
            peer.check();
        }
        report.figure("A notice with its headers", traffic.latest().get(0).length, "bytes");
        report.figure(
                "Wasl: stored per payment, before compression",
                (double) wasl.store().bytesIn("wasl") / traffic.made(),
                "bytes");
        countStatements(lab, wasl, traffic, Wasl.CONNECTIONS, lab.scaled(5_000));
        countStatements(lab, wasl, traffic, 1, lab.scaled(200));
        traffic.check(report);
    }

    private static void countStatements(Lab lab, Wasl wasl, Traffic traffic, int connections, int count) {
        traffic.round(count, notices -> {
            var counted = lab.postgres().statementsDuring(() -> Load.closed(wasl.port(), connections, notices));
            lab.report()
                    .figure(
                            "Wasl: statements per notice, " + connections + " at once",
                            (double) counted.statements() / count,
                            "");
            return counted.result();
        });
    }
}
