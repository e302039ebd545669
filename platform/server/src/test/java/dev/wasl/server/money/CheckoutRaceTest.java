package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.Core;
import dev.wasl.core.call.CheckoutJobs;
import dev.wasl.core.call.GatewayCalls;
import dev.wasl.core.call.Inquirer;
import dev.wasl.core.call.Pacing;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.thread.Pause;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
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

/** A worker acts on the order as it read it a moment ago. Whatever it opens must still be watched. */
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
        Context usual = core.context();
        Queue<Runnable> once = new ArrayDeque<>(List.of(meanwhile));
        InstantSource interrupted = () -> {
            Optional.ofNullable(once.poll()).ifPresent(Runnable::run);
            return usual.now();
        };
        Context context = new Context(
                usual.merchants(), usual.ids(), interrupted.withZone(ZoneOffset.UTC), usual.urls(), usual.options());
        GatewayCalls calls = new GatewayCalls(
                new Pacing(core.database(), Pause::of),
                usual.merchants(),
                usual.clock(),
                core.meters(),
                (merchant, incident) -> {});
        String order = core.stories().ofPayment(shop.id(), payment).order().id();
        try (Writer writer = new Writer(core.database(), usual)) {
            new CheckoutJobs(core.stories(), calls, new Inquirer(calls, writer, usual), writer, context)
                    .open(new Job<>(shop.id(), "job", new Task.OpenCheckout(order, payment), 2, true, usual.now()));
        }
    }
}
