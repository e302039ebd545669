package dev.wasl.server.webhook;

import static dev.wasl.core.schema.Tables.DELIVERIES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.StreamId;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.store.Task;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DeliveryTest extends RigTest {
    @Tag("slow")
    @Test
    void aBacklogIsSentOnceAndLoggedWithNoMoreThan32UnderWay() {
        CompletableFuture<Boolean> open = new CompletableFuture<>();
        Queue<String> received = new ConcurrentLinkedQueue<>();
        AtomicInteger underWay = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        try (LoopbackServer endpoint = new LoopbackServer(request -> {
            most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
            open.join();
            received.add(request.headers().get("webhook-id"));
            underWay.decrementAndGet();
            return Http.Response.json(200, Map.of());
        })) {
            Shop busy = rig.addShop(
                    "endpoints",
                    List.of(Map.of(
                            "url",
                            endpoint.url(),
                            "secret",
                            shop.endpointSecret(),
                            "events",
                            List.of("payment.created"))));
            for (int i = 0; i < 200; i++) {
                busy.post("/v1/payments", Shop.request("stripe", "gateway_reference", "pi_backlog" + i))
                        .expect(202);
            }
            Eventually.holds("the endpoint is busy", () -> underWay.get() >= 32);
            open.complete(true);
            rig.settle();

            assertThat(received).hasSize(200).doesNotHaveDuplicates();
            assertThat(most).hasValue(32);
            assertThat(TestDatabase.query(
                            rig.database(),
                            "select count(*) from wasl.deliveries where outcome = 'delivered' and merchant = '"
                                    + busy.id() + "'"))
                    .isEqualTo("200");
        }
    }

    @Test
    void aDeliveryThatWaitedForItsTurnLeavesOutWhatWasErasedMeanwhile() {
        String payment = shop.paid("stripe");
        DeliveriesRecord first = firstAttempt(payment);
        Task.Deliver task = new Task.Deliver(first.getEndpoint(), new StreamId(first.getStream()), first.getSequence());
        Supplier<JobResult> claimed = rig.core()
                .deliveries()
                .deliver(new Job<>(shop.id(), "job", task, 1, false, rig.clock().instant(), null));
        shop.payment(payment);

        shop.post("/v1/payments/" + payment + "/erase", Map.of()).expect(200);
        rig.pass(Duration.ofSeconds(1));

        assertThat(claimed.get().log()).isNotNull();
        assertThat(shop.deliveries("payment.paid", payment))
                .map(delivery ->
                        Reply.parse(delivery.body()).at("/data/customer/email").isNull())
                .containsExactly(false, true);
    }

    @Test
    void replayingEverythingIncludesAnEventWhoseFirstAttemptDiedWithItsHost() {
        String payment = shop.paid("stripe");
        DeliveriesRecord attempt = firstAttempt(payment);
        rig.pass(Duration.ofSeconds(1));
        Instant since = rig.clock().instant();
        attempt.setId(rig.core().environment().ids().next("dlv"));
        attempt.setAttempt(2);
        rig.core().database().apply(writes -> writes.insert(DELIVERIES, List.of(attempt)));

        rig.core()
                .outbox()
                .enqueue(List.of(rig.core()
                        .replays()
                        .replaySince(shop.id(), new Task.Redeliver(attempt.getEndpoint(), since, true))));
        rig.settle();

        assertThat(shop.deliveries("payment.paid", payment)).hasSize(2);
    }

    private DeliveriesRecord firstAttempt(String payment) {
        String id = rig.core()
                .deliveryLog()
                .of(shop.storedOrder(payment).order())
                .get(0)
                .id();
        return rig.core().database().read(sql -> sql.fetchSingle(DELIVERIES, DELIVERIES.ID.eq(id)));
    }
}
