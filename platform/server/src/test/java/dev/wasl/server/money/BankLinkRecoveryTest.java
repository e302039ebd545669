package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.COUNTERS;
import static dev.wasl.server.money.Bank.id;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.connections.Counters;
import dev.wasl.core.database.Database;
import dev.wasl.core.store.Restores;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BankLinkRecoveryTest {
    private final Rig rig = new Rig();

    @AfterAll
    void verifyAndStop() {
        try (rig) {
            rig.assertVerifies();
        }
    }

    @Test
    void noNumberComesTwiceAcrossHostsRestartsAndRestores() {
        Database database = rig.core().database();
        Supplier<Counters> host = () -> new Counters(database, new Restores(database, rig.clock()), rig.clock());
        List<Counters> hosts = List.of(host.get(), host.get());
        Function<Counters, List<Long>> draw = counters -> LongStream.generate(() -> counters.next(0, "trace"))
                .limit(500)
                .boxed()
                .toList();
        List<Long> given = new ArrayList<>();

        AtOnce.run(4, number -> draw.apply(hosts.get(number % 2))).forEach(given::addAll);
        given.addAll(draw.apply(host.get()));
        for (int restore = 0; restore < 2; restore++) {
            rig.clock().advance(Duration.ofSeconds(1));
            database.write(sql ->
                    sql.deleteFrom(COUNTERS).where(COUNTERS.ACCOUNT_ID.eq(0)).execute());
            database.write(sql -> Restores.record(sql, rig.clock().instant()));
            given.addAll(draw.apply(host.get()));
        }
        rig.clock().advance(Duration.ofSeconds(1));

        assertThat(Set.copyOf(given)).hasSize(3500).allMatch(number -> number > 0);
    }

    @Test
    void aPurchaseWhoseHostStoppedIsReversedByAnother() {
        Shop shop = rig.addShop();
        Bank bank = new Bank(shop);
        String payment = sendAndStopHost(bank);

        rig.pass(Duration.ofSeconds(40));
        assertThat(bank.received())
                .as("while its answer could still be on its way")
                .containsExactly("0200");
        rig.pass(Duration.ofSeconds(10));

        assertThat(bank.received()).containsExactly("0200", "0420");
        assertThat(shop.status(payment)).isEqualTo("failed");
        assertThat(bank.taken()).isZero();
    }

    /** It may have been booked, and the goods sent, in the history that was lost. */
    @Test
    void aPurchaseFromBeforeARestoreGoesToAPersonAndIsNotReversed() {
        Shop shop = rig.addShop();
        Bank bank = new Bank(shop);
        String payment = sendAndStopHost(bank);

        rig.core().database().write(sql -> Restores.record(sql, rig.clock().instant()));
        rig.pass(Duration.ofMinutes(2));

        assertThat(bank.received()).containsExactly("0200");
        assertThat(shop.openCases(payment)).singleElement().asString().contains("unknown_outcome");
    }

    /** Its writer stops first, as in a crash, so nothing records that the link was lost. */
    private String sendAndStopHost(Bank bank) {
        Queue<byte[]> answers = bank.withhold("0200");
        String payment = id(bank.charge("A-1"));
        Eventually.holds("the bank has it", () -> !answers.isEmpty());
        Host first = rig.host();
        first.installation().core().outbox().drain(Duration.ofMillis(1));
        first.installation().core().outbox().continuations().stop();
        first.installation().core().gatewayConnections().close();
        rig.stop(first);
        rig.addHost();
        return payment;
    }
}
