package dev.wasl.bench.scenario;

import dev.wasl.bench.lab.Gateway;
import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.traffic.StripeTraffic;
import dev.wasl.bench.traffic.Traffic;
import dev.wasl.server.config.StarterConfig;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** A host with 10,000 stored merchants, beside a host with one merchant. */
final class Tenants {
    private static final String PARTNER_KEY = "bench-key-of-the-partner-0123456789";

    private Tenants() {}

    static void run(Lab lab) throws Exception {
        Report report = lab.report();
        Gateway<?> stripe = lab.instantGateway("stripe");
        Wasl many = lab.host(
                List.of(),
                "secrets_key",
                StarterConfig.newSecretsKey(),
                "allow_private_urls",
                "127.0.0.0/8",
                "partners",
                Map.of("acme", Map.of("api_keys", PARTNER_KEY)));
        List<Merchant> clinics = IntStream.range(0, lab.scaled(10_000))
                .mapToObj(i -> new Merchant("clinic" + i).at(stripe, "webhook_secret", "whsec_of_clinic" + i))
                .toList();
        Histogram lastTenth = new Histogram(3);
        for (int i = 0; i < clinics.size(); i++) {
            long began = System.nanoTime();
            clinics.get(i).onboard(many, PARTNER_KEY);
            if (i >= clinics.size() * 9 / 10) {
                lastTenth.recordValue(System.nanoTime() - began);
            }
            if (i % 1000 == 999) {
                report.progress(i + 1 + " merchants");
            }
        }
        String measure = "Onboarding each of the last tenth, in four requests, ";
        report.atMost(measure + "p50", lastTenth.getValueAtPercentile(50) / 1e6, 100, "ms");
        report.figure(measure + "p99", lastTenth.getValueAtPercentile(99) / 1e6, "ms");
        report.check("Merchants stored", many.store().number("select count(*) from stored_merchants"), clinics.size());

        Merchant shop = new Merchant("shop").at(stripe);
        Wasl one = lab.host(List.of(shop));
        many.store().settle();
        one.close();
        double manyStart = many.medianStart();
        many.close();
        double oneStart = one.medianStart();
        many.start();
        String name = Report.amount(clinics.size(), "merchants");
        report.atMost("From launch to ready, one merchant", oneStart, 1.5, "s");
        report.figure("From launch to ready, " + name, manyStart, "s");
        report.atMost("Start: " + name + " / one", manyStart / oneStart, 2, "×");
        report.figure("Live heap, " + name, many.liveHeapMegabytes(), "MB");

        Map<String, Traffic> sides = new TreeMap<>(Map.of(
                name,
                new StripeTraffic("many", many, clinics, null),
                Variety.PLAIN,
                new StripeTraffic("plain", one, shop)));
        Variety.compare(lab, sides, 50_000, 20_000);
    }
}
