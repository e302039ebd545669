package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Peer;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Endpoint;
import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import java.io.IOException;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Notices whose {@code payment.paid} must also reach the merchant's endpoint. */
final class DeliveryRate {
    private static final int STEADY_RATE = 200;

    private final PaidEvents paid = new PaidEvents();

    private final Lab lab;
    private final Merchant shop;
    private final Wasl wasl;
    private final Traffic traffic;

    private DeliveryRate(Lab lab) throws IOException {
        this.lab = lab;
        Endpoint endpoint = lab.own(new Endpoint(paid::receive));
        shop = new Merchant("shop").at(lab.gateway("stripe")).with("endpoints", endpoint.section());
        wasl = lab.host(List.of(shop));
        traffic = new StripeTraffic("stripe", wasl, shop);
    }

    static void run(Lab lab) throws IOException {
        DeliveryRate scenario = new DeliveryRate(lab);
        scenario.measureRate();
        scenario.measureLatency();
        scenario.traffic.check(lab.report());
        lab.report().check("Orders whose `payment.paid` arrived", scenario.paid.count(), scenario.traffic.made());
    }

    private void measureRate() {
        String delivered = "Wasl, delivered";
        Contest contest = new Contest(lab)
                .side(delivered, count -> traffic.round(count, notices -> delivered(wasl.rush(notices))));
        if (lab.options().withPeer()) {
            Peer peer = new Peer(lab, wasl.store(), shop.stripeSecret());
            contest.side("Peer", count -> peer.rush(traffic.latest()))
                    .run(60_000, 20_000)
                    .rateAtLeast(delivered, 1, "Peer");
            peer.check();
        } else {
            contest.run(60_000, 20_000);
        }
    }

    private void measureLatency() {
        int first = traffic.made();
        Round steady = traffic.round(
                lab.scaled(STEADY_RATE * 20), notices -> delivered(Load.open(wasl.port(), STEADY_RATE, notices)));
        Histogram delays = new Histogram(3);
        for (int number = first; number < traffic.made(); number++) {
            long due = steady.began() + (number - first) * (1_000_000_000L / STEADY_RATE);
            delays.recordValue(paid.timeOf(traffic.order(number)) - due);
        }
        String measure = "From notice to endpoint at " + STEADY_RATE + " a second";
        lab.report().figure(measure + ", p50", delays.getValueAtPercentile(50) / 1e6, "ms");
        lab.report().atMost(measure + ", p99", delays.getValueAtPercentile(99) / 1e6, 25, "ms");
    }

    private Round delivered(Round sent) {
        return paid.await(sent, traffic.made());
    }
}
