package dev.wasl.server.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PostingRules;
import dev.wasl.core.domain.Transfer;
import dev.wasl.core.store.Verifier;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** This release as the older of two that share a database, and history that was posted under other rules. */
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

    @Test
    void historyIsVerifiedByThePostingRulesThatBookedIt() {
        PostingRules corrected = new PostingRules() {
            @Override
            public List<Transfer> between(Order before, Order after, Instant now) {
                return List.of();
            }

            @Override
            public List<Transfer> of(Event event) {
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

    /** An attempt, with a field that this release does not know. */
    private static void appendEvent(Rig rig, String payment, int version) {
        TestDatabase.query(rig.database(), """
                insert into wasl.events (merchant, stream, sequence, id, type, version, actor, recorded_at, data)
                select o.merchant, o.id, o.sequence + 1, 'evt_' || p.id, 'attempt.seen', %d, 'gateway', now(),
                       json_build_object('payment', p.id, 'attempt', 'a', 'declined', false, 'added_later', 1)
                from wasl.payments p join wasl.orders o on o.id = p.order_id where p.id = '%s'""".formatted(version, payment));
    }
}
