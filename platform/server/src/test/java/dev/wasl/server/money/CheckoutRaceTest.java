package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.Core;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.gateways.CheckoutJobs;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.Inquirer;
import dev.wasl.core.gateways.RateLimiter;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Sleep;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Tag;

/** A worker acts on the order as it read it a moment ago. Whatever it opens must still be watched. */
@Tag("slow")
class CheckoutRaceTest extends RigTest {
    @EachProvider
    void noSecondCheckoutOpensWhenTheFirstIsPaidJustBeforeItsRetry(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        gateway.intercept(FakeGateway.LOSING_ANSWERS);
        String payment = shop.create(provider);
        gateway.behave();
        int sales = gateway.till().sales().size();

        retry(payment, () -> shop.pay(payment));

        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(gateway.till().sales()).hasSize(sales);
    }

    @EachProvider
    void aCheckoutThatOpensAfterAnotherWorkersIsSweptToo(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        List<Sale> late = new ArrayList<>();
        gateway.intercept(FakeGateway.LOSING_ANSWERS);
        String payment = shop.create(provider);
        gateway.intercept((request, real) -> {
            gateway.behave();
            Http.Response answer = real.send(request);
            late.add(shop.sale(payment));
            retry(payment, () -> {});
            return answer;
        });
        retry(payment, () -> {});
        assertThat(shop.stored(payment).checkouts()).hasSize(3);

        gateway.till().attempt(late.get(0).number(), SUCCEEDED);
        gateway.takeNotices();
        rig.pass(Duration.ofMinutes(5));

        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    /** Runs a second attempt at the checkout, with something happening once it has read the order. */
    private void retry(String payment, Runnable meanwhile) {
        Core core = rig.core();
        Environment usual = core.environment();
        Queue<Runnable> once = new ArrayDeque<>(List.of(meanwhile));
        InstantSource interrupted = () -> {
            Optional.ofNullable(once.poll()).ifPresent(Runnable::run);
            return usual.now();
        };
        Environment environment = new Environment(
                usual.merchants(),
                usual.ids(),
                interrupted.withZone(ZoneOffset.UTC),
                usual.urls(),
                usual.options(),
                usual.encryption());
        GatewayCalls calls = new GatewayCalls(
                new RateLimiter(core.database(), Sleep::of),
                rig.core().gatewayConnections(),
                usual.merchants(),
                usual.clock(),
                core.meters(),
                (merchant, newCase) -> {});
        String order = core.orderReader()
                .ofPayment(shop.id(), new PaymentId(payment))
                .order()
                .id()
                .value();
        try (Writer writer = new Writer(core.database(), usual, lane -> 0)) {
            new CheckoutJobs(
                            core.orderReader(),
                            calls,
                            new Inquirer(calls, writer, usual),
                            core.health(),
                            writer,
                            environment)
                    .open(new Job<>(
                            shop.id(),
                            "job",
                            new Task.OpenCheckout(new StreamId(order), new PaymentId(payment)),
                            2,
                            true,
                            usual.now(),
                            null));
        }
    }
}
