package dev.wasl.server.demo;

import dev.wasl.core.Core;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.support.Hashes;
import dev.wasl.server.page.Language;
import dev.wasl.server.simulation.Faults;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Pays an order through a gateway whose notices come forged, twice and out of order, and tells what Wasl answered. */
record Tour(Core core, Orders orders, Http http, Consumer<String> out) {
    private static final Faults SILENT = new Faults(100, 0, 0, Duration.ZERO, 0, 0, 0, Duration.ZERO);

    void payThrough(String provider) {
        Merchants merchants = core.environment().merchants().get();
        SimulatedGateway gateway =
                SimulatedGateway.of(merchants, Demo.MERCHANT, provider).orElseThrow();
        ShopOrder order = orders.place(Product.CARDAMOM, provider, Language.ENGLISH);
        settle();
        Till till = gateway.till();
        long first = latestSale(till);
        // The gateway keeps its notices to itself, so that they can be posted here in the wrong order.
        gateway.misbehave(SILENT);
        Transaction decline = till.attempt(first, Transaction.Status.FAILED).orElseThrow();
        List<Notice> declined = gateway.noticesOf(till.find(first).orElseThrow(), decline);
        if (till.find(first).flatMap(Sale::finalDecline).isPresent()) {
            retry(order);
        }
        long sale = latestSale(till);
        Transaction charge = till.attempt(sale, Transaction.Status.SUCCEEDED).orElseThrow();
        Sale sold = till.find(sale).orElseThrow();
        List<Notice> paid = gateway.noticesOf(sold, charge);
        gateway.misbehave(Faults.NONE);

        out.accept("");
        out.accept("%s: order %s for %s, declined once and then paid".formatted(provider, order.name(), sold.amount()));
        post(
                "\"paid\", forged with another key",
                forged(merchants.accountsOf(provider).get(0).provider(), sold, charge),
                order);
        post("\"paid\", genuine", paid, order);
        post("\"paid\" again", paid, order);
        post("the earlier \"declined\", late", declined, order);
        long parcels = orders.find(order.name()).orElseThrow().parcels();
        out.accept("  The shop got %d signed payment.paid, and fulfilled the order %s."
                .formatted(parcels, parcels == 1 ? "once" : parcels + " times"));
    }

    /** Where a checkout allows one attempt, the payer comes back from the decline and gets another. */
    private void retry(ShopOrder order) {
        PaymentId payment = new PaymentId(order.payment());
        core.payments()
                .inquire(core.orderReader().ofPayment(Demo.MERCHANT, payment).order(), payment);
        settle();
        core.payments()
                .retry(core.orderReader().ofPayment(Demo.MERCHANT, payment).order(), payment);
        settle();
    }

    private static long latestSale(Till till) {
        return till.sales().get(till.sales().size() - 1).number();
    }

    private <S> List<Notice> forged(Provider<S> provider, Sale sale, Transaction charge) {
        Simulator<S> simulator = provider.simulator().orElseThrow();
        S guessed = provider.settings(new Settings(simulator.settings(Hashes.fingerprint("a forger's guess")), false));
        return simulator.notices(guessed, sale, charge, core.environment().now());
    }

    private void post(String what, List<Notice> notices, ShopOrder order) {
        String webhook = core.environment().urls().webhook(order.provider()).toString();
        List<String> said = notices.stream()
                .map(notice -> describe(http.send(NoticeSender.request(webhook, notice))))
                .toList();
        String answers = said.stream().distinct().collect(Collectors.joining(", "))
                + (said.size() > 1 ? " (" + said.size() + " notices)" : "");
        settle();
        out.accept("  %-33s -> %-29s payment %s"
                .formatted(what, notices.isEmpty() ? "(this gateway sends none)" : answers, orders.statusOf(order)));
    }

    private static String describe(Http.Response answer) {
        boolean json = answer.headers().getOrDefault("content-type", "").contains("json");
        return answer.status() + " "
                + (json
                        ? answer.json()
                                .get(answer.status() == 200 ? "result" : "code")
                                .text()
                        : answer.text());
    }

    private void settle() {
        core.outbox().whenIdle().join();
    }
}
