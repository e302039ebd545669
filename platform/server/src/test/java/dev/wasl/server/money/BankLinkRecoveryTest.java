package dev.wasl.server.money;

import static dev.wasl.core.schema.Tables.COUNTERS;
import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.server.money.Bank.id;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.connections.Counters;
import dev.wasl.core.database.Database;
import dev.wasl.core.store.Restores;
import dev.wasl.server.cli.Run;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BankLinkRecoveryTest {
    private final Rig rig = new Rig();

    /** Otherwise the next test's shop could get the case of this one's restore. */
    @AfterEach
    void finishAnyRestore() {
        rig.core().recovery().runIfDue();
    }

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
        String payment = sendAndStopHost(shop, bank);

        rig.pass(Duration.ofSeconds(40));
        assertThat(bank.received())
                .as("while its answer could still be on its way")
                .containsExactly("0200");
        rig.pass(Duration.ofSeconds(10));

        assertThat(bank.received()).containsExactly("0200", "0420");
        assertThat(shop.status(payment)).isEqualTo("failed");
        assertThat(bank.taken()).isZero();
    }

    @Test
    void purchasesThatWereAnsweredDoNotCountAsABacklog() {
        Shop shop = rig.addShop();
        rig.reconfigure(
                config -> rig.sectionOf(shop, "providers", Bank.PROVIDER).put("backlog_limit", 1));
        Bank bank = new Bank(shop);
        Queue<byte[]> answers = bank.withhold("0200");
        String first = id(bank.charge("A-1"));
        awaitSleepingJob(shop, answers);
        bank.gateway().behave();
        bank.gateway().frames().push(answers.remove());
        rig.pass(Duration.ofSeconds(6));

        assertThat(shop.status(first)).isEqualTo("paid");
        assertThat(bank.charge("A-2").status()).isEqualTo(202);
        rig.settle();
    }

    /** The plugin still waits for this answer, as it does on a host that has stalled. */
    @Test
    void anAnswerThatComesAfterItsReversalHasStartedIsNotBooked() {
        Shop shop = rig.addShop();
        Bank bank = new Bank(shop);
        Queue<byte[]> answers = bank.withhold("0200");
        String payment = id(bank.charge("A-1"));
        awaitSleepingJob(shop, answers);
        rig.clock().advance(Duration.ofSeconds(46));
        Eventually.holds("it is reversed", () -> bank.received().contains("0420"));

        bank.gateway().frames().push(answers.remove());
        rig.settle();

        assertThat(bank.taken()).isZero();
        assertThat(shop.status(payment)).isEqualTo("failed");
    }

    /** It may have been booked, and the goods sent, in the history that was lost. */
    @Test
    void aPurchaseFromBeforeARestoreGoesToAPersonAndIsNotReversed() {
        Shop shop = rig.addShop();
        Bank bank = new Bank(shop);
        String payment = sendAndStopHost(shop, bank);

        rig.core().database().write(sql -> Restores.record(sql, rig.clock().instant()));
        rig.pass(Duration.ofMinutes(2));

        assertThat(bank.received()).containsExactly("0200");
        assertThat(shop.openCases(payment)).singleElement().asString().contains("unknown_outcome");
    }

    /** No host has opened the cases yet, and the one that takes the request has not seen the restore. */
    @Test
    void aPurchaseThatSlipsInJustAfterARestoreFailsUnsent() {
        Shop shop = rig.addShop();
        Bank bank = new Bank(shop);
        rig.core().housekeeping().close();
        rig.core().database().write(sql -> Restores.record(sql, rig.clock().instant()));
        rig.clock().advance(Duration.ofSeconds(1));

        String payment = id(bank.charge("A-1"));
        rig.settle();

        assertThat(bank.received()).isEmpty();
        assertThat(shop.payment(payment).get("failure_detail").asText()).contains("lost in a restore");
        rig.stop(rig.host());
        rig.addHost();
    }

    @Test
    @Tag("slow")
    void whatARestoreLostAtTheBankIsNeitherTakenAgainNorUndone(@TempDir Path folder) {
        try (Rig own = new Rig()) {
            Shop shop = own.addShop();
            Bank bank = new Bank(shop);
            String otherCard = shop.importCard("stripe", "c1");
            String hold = id(bank.charge("room", "capture", "manual"));
            own.settle();
            String backup = folder.resolve("backup.zip").toString();
            assertThat(Run.run("backup", "--config", own.configFile().toString(), backup)
                            .exit())
                    .isZero();
            own.clock().advance(Duration.ofSeconds(1));
            String lost = id(bank.charge("lost"));
            shop.capture(hold, null).expect(202);
            own.settle();
            String lostReference =
                    shop.payment(lost).at("/charges/0/transaction_id").asText();
            own.stop(own.host());
            own.reconfigure(config -> config.put("database", Rig.section(TestDatabase.fresh())));
            assertThat(Run.run("restore", "--config", own.configFile().toString(), backup)
                            .exit())
                    .isZero();
            own.clock().advance(Duration.ofDays(2));
            own.addHost();

            // The app repeats everything, tries another card, and gives up on the hold.
            List<Reply> repeats = new ArrayList<>(List.of(bank.charge("lost"), Bank.charge(shop, otherCard, "lost")));
            shop.capture(hold, null).expect(202);
            own.settle();
            repeats.add(shop.capture(hold, null));
            own.settle();
            shop.cancel(hold);
            own.settle();

            assertThat(bank.received()).containsExactlyInAnyOrder("0100", "0200", "0220");
            assertThat(repeats).map(Reply::problem).containsOnly("409 restore_unresolved");

            // A person records what the bank shows, as the manual says.
            shop.resolve(hold, "hold_not_released", "dismiss").expect(200);
            shop.create(Bank.PROVIDER, "order", "lost", "gateway_reference", lostReference);
            Stream.of("room", "lost")
                    .forEach(order -> shop.post("/v1/orders/" + order + "/mark_paid", Map.of())
                            .expect(201));
            shop.resolveRestores();

            assertThat(bank.charge("lost").problem()).isEqualTo("409 order_paid");
            String next = id(bank.charge("next"));
            own.settle();
            assertThat(shop.payment(next).at("/charges/0/transaction_id").asText())
                    .isGreaterThan(lostReference);
            assertThat(bank.taken()).isEqualTo(45_000);
            own.assertVerifies();
        }
    }

    private void awaitSleepingJob(Shop shop, Queue<byte[]> answers) {
        Eventually.holds(
                "its job sleeps",
                () -> !answers.isEmpty()
                        && rig.core()
                                .database()
                                .read(sql -> sql.fetchExists(
                                        JOBS, JOBS.MERCHANT.eq(shop.id()), JOBS.RETRYING_SINCE.isNotNull())));
    }

    /** Its writer stops first, as in a crash, so nothing records that the link was lost. */
    private String sendAndStopHost(Shop shop, Bank bank) {
        Queue<byte[]> answers = bank.withhold("0200");
        String payment = id(bank.charge("A-1"));
        // A worker that is still running would see the connection close, and start the reversal itself.
        awaitSleepingJob(shop, answers);
        Host first = rig.host();
        first.installation().core().outbox().drain(Duration.ofMillis(1));
        first.installation().core().outbox().continuations().stop();
        first.installation().core().gatewayConnections().close();
        rig.stop(first);
        rig.addHost();
        return payment;
    }
}
