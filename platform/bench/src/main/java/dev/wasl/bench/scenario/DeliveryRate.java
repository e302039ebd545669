package dev.wasl.bench.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Await;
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
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/** Notices whose {@code payment.paid} must also reach the merchant's endpoint. */
final class DeliveryRate {
    private static final int STEADY_RATE = 200;
    private static final Pattern PAID_ORDER = Pattern.compile("\"type\":\"payment\\.paid\".*?\"order\":\"([^\"]+)");

    /** When each order's event first came. */
    private final Map<String, Long> arrivals = new ConcurrentHashMap<>();

    private final Lab lab;
    private final Merchant shop;
    private final Wasl wasl;
    private final Traffic traffic;

    private DeliveryRate(Lab lab) throws IOException {
        this.lab = lab;
        Endpoint endpoint = lab.own(new Endpoint(this::receive));
        shop = new Merchant("shop").at(lab.gateway("stripe")).with("endpoints", endpoint.section());
        wasl = lab.host(List.of(shop));
        traffic = new StripeTraffic("stripe", wasl, shop);
    }

    static void run(Lab lab) throws IOException {
        DeliveryRate scenario = new DeliveryRate(lab);
        scenario.measureRate();
        scenario.measureLatency();
        scenario.traffic.check(lab.report());
        lab.report().check("Orders whose `payment.paid` arrived", scenario.arrivals.size(), scenario.traffic.made());
    }

    private void receive(byte[] event) {
        Matcher paid = PAID_ORDER.matcher(new String(event, UTF_8));
        if (paid.find()) {
            arrivals.putIfAbsent(paid.group(1), System.nanoTime());
        }
    }

    /** A round lasts until its last event has arrived, so no backlog is left out of the rate. */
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
            delays.recordValue(requireNonNull(arrivals.get(traffic.order(number))) - due);
        }
        String measure = "From notice to endpoint at " + STEADY_RATE + " a second";
        lab.report().figure(measure + ", p50", delays.getValueAtPercentile(50) / 1e6, "ms");
        lab.report().atMost(measure + ", p99", delays.getValueAtPercentile(99) / 1e6, 25, "ms");
    }

    private Round delivered(Round sent) {
        sent.requireNoFailure();
        Await.until("every event has arrived", () -> arrivals.size() >= traffic.made());
        return sent.untilNow();
    }
}
