package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.CALL_PACING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.Core;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.RateLimiter;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.schema.tables.records.CallPacingRecord;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The next slot is put an hour ahead and each wait is noted instead of taken, so that no result depends on speed. */
class RateLimiterTest extends RigTest {
    private static final Inquiries.Question QUESTION = new Inquiries.Question(new CheckoutKey("r1", true, null), null);

    @Test
    void eachRequestOfEveryHostWaitsForASlotOfItsOwnAccount() {
        rig.reconfigure(config -> rig.sectionOf(shop, "providers", "fawry").put("rate_limit", 4));
        Instant first = rig.core()
                .database()
                .read(sql -> sql.fetchSingle(
                                "insert into wasl.call_pacing values (?, now() + interval '4 seconds') returning next_at",
                                account("fawry").id())
                        .get(0, Instant.class));
        List<Duration> waits = new CopyOnWriteArrayList<>();

        for (int host = 0; host < 3; host++) {
            assertThat(calls(waits::add).ask(account("fawry"), QUESTION)).isInstanceOf(Outcome.Done.class);
        }
        assertThat(waits).hasSize(3).allMatch(wait -> wait.toSeconds() >= 1);
        assertThat(nextSlot(account("fawry"))).contains(first.plusMillis(750));

        waits.clear();
        calls(waits::add).ask(account("kashier"), QUESTION);
        assertThat(waits).isNotEmpty().allMatch(wait -> wait.toMillis() < 1000);
    }

    @Test
    void callsThatAskTogetherGetASlotEach() {
        Shop own = rig.addShop();
        rig.reconfigure(config -> rig.sectionOf(own, "providers", "fawry").put("rate_limit", 100));
        GatewayAccount<?> fawry = account(own, "fawry");
        Instant first = rig.core()
                .database()
                .read(sql -> sql.fetchSingle(
                                "insert into wasl.call_pacing values (?, now() + interval '4 seconds') returning next_at",
                                fawry.id())
                        .get(0, Instant.class));
        List<Duration> waits = new CopyOnWriteArrayList<>();
        GatewayCalls calls = calls(waits::add);

        AtOnce.run(32, number -> calls.ask(fawry, QUESTION));

        assertThat(waits).hasSize(32).doesNotHaveDuplicates();
        assertThat(nextSlot(fawry)).contains(first.plusMillis(320));
    }

    @Test
    void aRequestWhoseWaitIsInterruptedNeverLeaves() {
        Inquiries.Question byId = new Inquiries.Question(QUESTION.checkout(), "1");

        assertThat(calls(wait -> false).ask(account("paymob"), byId)).isInstanceOf(Outcome.TryLater.class);
        assertThat(shop.gateway("paymob").requests()).isEmpty();
    }

    @Test
    void aRefundTakesASlotToo() {
        String payment = shop.paid("stripe");
        Instant before = nextSlot(account("stripe")).orElseThrow();

        shop.refund(payment, null).expect(202);
        rig.settle();

        assertThat(nextSlot(account("stripe")).orElseThrow()).isAfter(before);
    }

    private GatewayCalls calls(Predicate<Duration> pause) {
        Core core = rig.core();
        return new GatewayCalls(
                new RateLimiter(core.database(), pause),
                rig.core().gatewayConnections(),
                core.environment().merchants(),
                rig.clock(),
                core.meters(),
                (merchant, newCase) -> {});
    }

    private GatewayAccount<?> account(String provider) {
        return account(shop, provider);
    }

    private GatewayAccount<?> account(Shop owner, String provider) {
        return rig.merchants().merchant(owner.id()).orElseThrow().accounts().get(provider);
    }

    private Optional<Instant> nextSlot(GatewayAccount<?> account) {
        return rig.core()
                .database()
                .read(sql -> sql.fetchOptional(CALL_PACING, CALL_PACING.ACCOUNT_ID.eq(account.id())))
                .map(CallPacingRecord::getNextAt);
    }
}
