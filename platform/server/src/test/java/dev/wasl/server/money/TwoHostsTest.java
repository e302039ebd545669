package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races between two hosts, each held at the step where it would go wrong. */
@Timeout(120)
class TwoHostsTest extends RigTest {
    private Host second;

    @BeforeAll
    void letTestsHoldTheCommitOfAPayment() {
        query("""
                create function hold_commit() returns trigger language plpgsql set lock_timeout = 0 as $$ begin
                    perform pg_advisory_xact_lock_shared(7, 7);
                    return null;
                end $$;
                create constraint trigger held after insert on wasl.events initially deferred
                    for each row when (new.type in ('payment.created', 'payment.paid')) execute function hold_commit()""");
    }

    @AfterEach
    void stopSecondHost() {
        rig.settle();
        rig.stop(second);
    }

    @Test
    void aRequestWaitsForTheOrdersLockAndSeesWhatItsHolderCommitted() throws SQLException {
        second = rig.addHost();
        String payment = shop.create("stripe");

        Reply refund = whileTheFirstHostCommits(
                shop.attempt(payment, SUCCEEDED).get(0),
                () -> shop.send(Http.Request.of("POST", second.localUrl() + "/v1/payments/" + payment + "/refunds")
                        .json(Map.of())
                        .header("Idempotency-Key", payment)));

        assertThat(refund.expect(202).get("amount").asLong()).isEqualTo(15_000);
    }

    @Test
    void oneChargeThatTwoHostsClaimForTwoOrdersPaysOnlyOne() throws SQLException {
        second = rig.addHost();
        String byIntent = shop.create("stripe", "gateway_reference", "pi_both", "wallet", "both");
        String bySession = shop.create("stripe", "gateway_reference", "cs_both", "wallet", "both");
        Notice intent = shop.signedByStripe("""
                {"type": "payment_intent.succeeded", "data": {"object":
                  {"id": "pi_both", "status": "succeeded", "amount_received": 15000, "currency": "egp"}}}""");
        Notice session = shop.signedByStripe("""
                {"type": "checkout.session.completed", "data": {"object": {"id": "cs_both", "payment_intent": "pi_both",
                  "payment_status": "paid", "amount_total": 15000, "currency": "egp"}}}""");

        whileTheFirstHostCommits(intent, () -> rig.post(second, "stripe", session))
                .expect(200);

        assertThat(List.of(byIntent, bySession)).map(shop::status).containsExactly("paid", "pending");
        assertThat(shop.balance("both")).isEqualTo(15_000);
        assertThat(shop.openCases(bySession)).singleElement().asString().contains("conflicting_notice");
    }

    /** The primary key would also end in one order, but only after failing the second host's whole batch. */
    @Test
    void aRequestForAnOrderThatAnotherHostIsCreatingWaitsAndNeedsNoSecondTry() throws SQLException {
        // A sequence keeps its count when a transaction is rolled back.
        query("""
                create sequence wasl.creations;
                create function count_creation() returns trigger language plpgsql as $$ begin
                    perform nextval('wasl.creations') where not exists (select from wasl.orders where id = new.id);
                    return new;
                end $$;
                create trigger counted before insert on wasl.orders
                    for each row when (new.name = 'contested') execute function count_creation()""");
        second = rig.addHost();
        Map<String, Object> request = Shop.request("stripe", "order", "contested");

        Reply repeat = whileTheFirstHostCommits(
                () -> shop.post("/v1/payments", request),
                202,
                () -> shop.send(Http.Request.of("POST", second.localUrl() + "/v1/payments")
                        .json(request)));

        assertThat(shop.list("/v1/payments?order=contested"))
                .map(payment -> payment.get("id").asText())
                .containsExactly(repeat.json().path("id").asText());
        assertThat(query("select nextval('wasl.creations') - 1"))
                .as("tries to create the order")
                .isEqualTo("1");
    }

    /** The gateway's 200 would finish the job, and its 429 would reschedule it. */
    @ParameterizedTest
    @ValueSource(ints = {200, 429})
    void aWorkerThatLostItsLeaseCannotSettleTheJobThatAnotherHostHolds(int staleAnswer) {
        String payment = shop.create("stripe");
        String job = "kind = 'CancelCheckout' and task::text like '%" + payment + "%'";
        Supplier<String> lease = () -> query("select attempts || ' until ' || due from wasl.jobs where " + job);
        AtomicInteger calls = new AtomicInteger();
        CompletableFuture<Boolean> stale = new CompletableFuture<>();
        CompletableFuture<Boolean> current = new CompletableFuture<>();
        shop.gateway("stripe").intercept((request, gateway) -> {
            boolean first = request.url().getPath().endsWith("/expire") && calls.incrementAndGet() == 1;
            (first ? stale : current).join();
            return first && staleAnswer != 200 ? Http.Response.json(staleAnswer, Map.of()) : gateway.send(request);
        });
        try {
            shop.cancel(payment).expect(200);
            Eventually.holds("the first host calls", () -> calls.get() == 1);
            second = rig.addHost();
            Eventually.holds("the second host takes over", () -> {
                query("update wasl.jobs set due = created_at where attempts = 1 and " + job);
                return calls.get() == 2;
            });
            String held = lease.get();

            stale.complete(true);
            rig.core().outbox().whenIdle().join();

            assertThat(lease.get()).startsWith("2 until").isEqualTo(held);
        } finally {
            stale.complete(true);
            current.complete(true);
        }
    }

    private Reply whileTheFirstHostCommits(Notice paying, Supplier<Reply> rival) throws SQLException {
        return whileTheFirstHostCommits(() -> rig.post(rig.host(), "stripe", paying), 200, rival);
    }

    /** The first host's transaction has written everything, and commits only once the rival waits or has its answer. */
    private Reply whileTheFirstHostCommits(Supplier<Reply> request, int status, Supplier<Reply> rival)
            throws SQLException {
        try (Connection gate = TestDatabase.connect(rig.database());
                Statement statement = gate.createStatement()) {
            statement.execute("select pg_advisory_lock(7, 7)");
            String keeper = TestDatabase.processOf(gate);
            CompletableFuture<Reply> first = begin(request);
            Eventually.holds("the first host commits", () -> !blockedBy(keeper).isEmpty());
            String writer = blockedBy(keeper);
            CompletableFuture<Reply> other = begin(rival);
            Eventually.holds(
                    "the rival has come",
                    () -> other.isDone() || !blockedBy(writer).isEmpty());
            statement.execute("select pg_advisory_unlock(7, 7)");
            first.join().expect(status);
            return other.join();
        }
    }

    private static CompletableFuture<Reply> begin(Supplier<Reply> request) {
        return CompletableFuture.supplyAsync(request, work -> new Thread(work).start());
    }

    private String blockedBy(String process) {
        return TestDatabase.blockedBy(rig.database(), process);
    }

    private String query(String sql) {
        return TestDatabase.query(rig.database(), sql);
    }
}
