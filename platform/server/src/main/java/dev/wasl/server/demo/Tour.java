package dev.wasl.server.demo;

import dev.wasl.core.Core;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.EnumNames;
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

    void payThrough(ShopGateway through) {
        String id = through.provider();
        Merchants merchants = core.environment().merchants().get();
        Provider<?> provider = merchants.accountsOf(id).get(0).provider();
        SimulatedGateway gateway =
                SimulatedGateway.of(merchants, Demo.MERCHANT, id).orElseThrow();
        ShopOrder order = orders.place("tour", Product.CARDAMOM, through, Language.ENGLISH);
        StoredOrder stored = core.orderReader().named(Demo.MERCHANT, new OrderName(order.name()));
        PaymentId payment = new PaymentId(Batcher.await(core.orders().pay(stored, id, null, Orders.CUSTOMER))
                .get()
                .payment()
                .id());
        settle();

        out.accept("");
        if (provider.sendsNotices()) {
            out.accept("%s: order %s for %s, declined once and then paid".formatted(id, order.name(), order.price()));
            payWithNotices(provider, gateway, payment);
        } else {
            out.accept("%s: order %s for %s, at a gateway that sends no notices"
                    .formatted(id, order.name(), order.price()));
            payWithReturns(gateway.till(), payment);
        }
        gateway.noticeSender().whenPosted().join();
        settle();
        long parcels = orders.find(order.name()).orElseThrow().parcels();
        out.accept("  The shop got %d signed payment.paid, and fulfilled the order %s."
                .formatted(parcels, parcels == 1 ? "once" : parcels + " times"));
    }

    private void payWithNotices(Provider<?> provider, SimulatedGateway gateway, PaymentId payment) {
        Till till = gateway.till();
        // The gateway keeps its notices to itself, so that they can be posted here in the wrong order.
        gateway.misbehave(SILENT);
        Transaction decline = attempt(till, Transaction.Status.FAILED);
        List<Notice> declined = gateway.noticesOf(latestSale(till), decline);
        if (latestSale(till).finalDecline().isPresent()) {
            // Where a checkout allows one attempt, the payer comes back from the decline and gets another.
            inquire(payment);
            core.payments().retry(orderOf(payment), payment);
            settle();
        }
        Transaction charge = attempt(till, Transaction.Status.SUCCEEDED);
        Sale sold = latestSale(till);
        List<Notice> paid = gateway.noticesOf(sold, charge);
        gateway.misbehave(Faults.NONE);

        String news = sold.approval().isPresent() ? "\"approved\"" : "\"paid\"";
        tell(news + ", forged with another key", post(provider, forged(provider, sold, charge)), payment);
        tell(news + ", genuine", post(provider, paid), payment);
        tell(news + " again", post(provider, paid), payment);
        tell("the earlier \"declined\", late", post(provider, declined), payment);
    }

    private void payWithReturns(Till till, PaymentId payment) {
        inquire(payment);
        tell("the payer returns without paying", "Wasl asks the gateway", payment);
        attempt(till, Transaction.Status.SUCCEEDED);
        for (String step : List.of("the payer pays and returns", "the payer returns again")) {
            inquire(payment);
            tell(step, "Wasl asks the gateway", payment);
        }
    }

    private static Transaction attempt(Till till, Transaction.Status result) {
        return till.attempt(latestSale(till).number(), result).orElseThrow();
    }

    private static Sale latestSale(Till till) {
        return till.sales().get(till.sales().size() - 1);
    }

    private <S> List<Notice> forged(Provider<S> provider, Sale sale, Transaction charge) {
        Simulator<S> simulator = provider.simulator().orElseThrow();
        S guessed = provider.settings(new Settings(simulator.settings(Hashes.fingerprint("a forger's guess")), false));
        return simulator.notices(guessed, sale, charge, core.environment().now());
    }

    /** Returns what Wasl answered. */
    private String post(Provider<?> provider, List<Notice> notices) {
        String webhook =
                core.environment().urls().webhook(provider.id(), Demo.MERCHANT).toString();
        List<String> said = notices.stream()
                .map(notice -> describe(http.send(NoticeSender.request(webhook, notice))))
                .toList();
        settle();
        return said.isEmpty()
                ? "(this gateway sends none)"
                : said.stream().distinct().collect(Collectors.joining(", "))
                        + (said.size() > 1 ? " (" + said.size() + " notices)" : "");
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

    private void inquire(PaymentId payment) {
        core.payments().inquire(orderOf(payment), payment);
        settle();
    }

    private void tell(String step, String answer, PaymentId payment) {
        out.accept("  %-35s -> %-29s payment %s"
                .formatted(
                        step,
                        answer,
                        EnumNames.of(core.paymentQueries()
                                .payment(Demo.MERCHANT, payment)
                                .status())));
    }

    private Order orderOf(PaymentId payment) {
        return core.orderReader().ofPayment(Demo.MERCHANT, payment).order();
    }

    private void settle() {
        core.outbox().whenIdle().join();
    }
}
