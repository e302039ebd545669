package dev.wasl.server.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.domain.PostingRules;
import dev.wasl.core.store.Verifier;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** This release beside a newer or an older one on the same database, and history that was posted under other rules. */
class MixedVersionsTest {
    @Test
    void anOrderThatANewerHostChangedIsLeftToItAndNothingElseStops() {
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop();
            String extended = shop.create("stripe");
            String newer = shop.create("stripe");
            List<Notice> paysExtended = shop.attempt(extended, Transaction.Status.SUCCEEDED);
            List<Notice> paysNewer = shop.attempt(newer, Transaction.Status.SUCCEEDED);
            appendEvent(rig, extended, 1);
            appendEvent(rig, newer, 2);

            rig.postAll(shop.gateway("stripe"), paysExtended);

            assertThat(shop.status(extended)).isEqualTo("paid");
            assertThat(paysNewer)
                    .map(notice -> rig.post(rig.host(), "stripe", notice).status())
                    .containsOnly(503);
            assertThat(shop.get("/v1/payments/" + newer).problem()).isEqualTo("503 overloaded");
            assertThat(TestDatabase.query(
                            rig.database(), "select count(*) from wasl.entries where payment_id = '" + newer + "'"))
                    .isEqualTo("0");
        }
    }

    @Test
    void aNewerHostsJobWaitsForAHostThatCanReadIt() {
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop();
            String payment = shop.create("stripe");
            shop.attempt(payment, Transaction.Status.SUCCEEDED);
            TestDatabase.query(rig.database(), "update wasl.jobs set version = 2");

            rig.pass(Duration.ofMinutes(3));
            assertThat(shop.status(payment)).isEqualTo("pending");
            TestDatabase.query(rig.database(), "update wasl.jobs set version = 1");
            rig.pass(Duration.ofMinutes(1));

            assertThat(shop.status(payment)).isEqualTo("paid");
        }
    }

    /** The previous release locks no names. It inserts a blank row for a new order, and fills it in before it commits. */
    @Test
    void aRaceWithAnOlderHostForANewOrderEndsInOneOrderWithBothPayments() throws SQLException {
        try (Rig rig = new Rig();
                Connection connection = TestDatabase.connect(rig.database());
                Statement older = connection.createStatement()) {
            Shop shop = rig.addShop();
            String theirs = shop.create("stripe", "order", "contested");
            setHistoryAside(rig, older);
            String process = TestDatabase.processOf(connection);

            older.execute("""
                    begin;
                    insert into wasl.orders (merchant, name, id, sequence) select merchant, name, id, 0 from their_orders""");
            CompletableFuture<Reply> creating = CompletableFuture.supplyAsync(
                    () -> shop.post("/v1/payments", Shop.request("paymob", "order", "contested")));
            Eventually.holds(
                    "this host has found no order, and waits to insert its own",
                    () -> !TestDatabase.blockedBy(rig.database(), process).isEmpty());
            older.execute("""
                    update wasl.orders set (sequence, amount, currency) = (select sequence, amount, currency from their_orders);
                    insert into wasl.events table their_events;
                    insert into wasl.payments table their_payments;
                    commit""");
            String ours = creating.join().expectId(202);
            rig.settle();

            assertThat(TestDatabase.query(rig.database(), "select count(distinct stream) from wasl.events"))
                    .isEqualTo("1");
            assertThat(shop.list("/v1/payments?order=contested"))
                    .map(payment -> payment.get("id").asText())
                    .containsExactlyInAnyOrder(theirs, ours);
            shop.pay(theirs);
            assertThat(List.of(theirs, ours)).map(shop::status).containsExactly("paid", "cancelled");
            rig.assertVerifies();
        }
    }

    @Test
    void historyIsVerifiedByThePostingRulesThatBookedIt() {
        PostingRules corrected = new PostingRules() {
            @Override
            public List<Posting> between(Order before, Order after, Instant now) {
                return List.of();
            }

            @Override
            public List<Posting> of(Event event) {
                return List.of();
            }
        };
        try (Rig rig = new Rig()) {
            rig.addShop().paid("stripe");
            List<PostingRules> later = Stream.concat(PostingRules.VERSIONS.stream(), Stream.of(corrected))
                    .toList();

            assertThat(Verifier.verify(rig.core().database(), later).problems()).isEmpty();
            assertThat(Verifier.verify(rig.core().database(), List.of(corrected))
                            .problems())
                    .isNotEmpty();
        }
    }

    /** Moves all orders, events and payments to temporary tables, from which the session can write them as its own. */
    private static void setHistoryAside(Rig rig, Statement session) throws SQLException {
        Eventually.holds(
                "the feed is numbered",
                () -> TestDatabase.query(rig.database(), "select 1 from wasl.unnumbered_events")
                        .isEmpty());
        // A replica's session is not stopped by the triggers that keep history append-only.
        session.execute("set session_replication_role = replica");
        for (String table : List.of("orders", "events", "payments")) {
            session.execute(
                    "create temporary table their_%1$s as table wasl.%1$s; delete from wasl.%1$s".formatted(table));
        }
    }

    /** An attempt, with a field that this release does not know. */
    private static void appendEvent(Rig rig, String payment, int version) {
        TestDatabase.query(rig.database(), """
                insert into wasl.events (merchant, stream, sequence, id, type, version, actor, recorded_at, data)
                select o.merchant, o.id, o.sequence + 1, 'evt_' || p.id, 'attempt.seen', %d, 'gateway', now(),
                       json_build_object('payment', p.id, 'attempt', 'a', 'declined', false, 'added_later', 1)
                from wasl.payments p join wasl.orders o on o.id = p.order_id where p.id = '%s'""".formatted(version, payment));
    }
}
