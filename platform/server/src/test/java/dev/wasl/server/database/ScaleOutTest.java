package dev.wasl.server.database;

import static dev.wasl.server.database.TestDatabase.query;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.config.Ports;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Program;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.notice.Notice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(180)
class ScaleOutTest {
    private static final String WAITING_FOR_STANDBY = "from pg_stat_activity where wait_event = 'SyncRep'";

    @TempDir
    Path folder;

    @Test
    void hostsStartTogetherOnAnEmptyDatabase() {
        startTogetherAndWork(TestDatabase.fresh());
    }

    @Test
    void hostsStartTogetherAndWorkBehindPgBouncerInTransactionMode() throws IOException {
        Program pgbouncer = Program.find("pgbouncer", folder);
        try (SystemPostgres server = SystemPostgres.primary(folder.resolve("server"))) {
            int port = Ports.free();
            Files.writeString(folder.resolve("users"), "\"wasl\" \"unused\"\n");
            // Resetting after each transaction turns any reliance on a session from a rare failure into a certain one.
            Files.writeString(folder.resolve("pgbouncer.ini"), """
                    [databases]
                    postgres = host=127.0.0.1 port=%d
                    [pgbouncer]
                    listen_addr = 127.0.0.1
                    listen_port = %d
                    unix_socket_dir =
                    auth_type = trust
                    auth_file = users
                    pool_mode = transaction
                    default_pool_size = 10
                    server_round_robin = 1
                    server_reset_query_always = 1
                    """.formatted(server.port(), port));
            Process pooler = pgbouncer.serve(port, "pgbouncer.ini");
            try {
                startTogetherAndWork(SystemPostgres.addressOf(port));
            } finally {
                pooler.destroyForcibly().onExit().join();
            }
            assertThat(server.query("select count(*) from pg_tables where schemaname = 'public'"))
                    .isEqualTo("0");
        }
    }

    private static void startTogetherAndWork(DatabaseAddress empty) {
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop();
            rig.stop(rig.host());
            rig.reconfigure(config -> config.put("database", Rig.section(empty)));

            List<Host> hosts = AtOnce.run(4, i -> rig.addHost());

            for (String provider : Rig.providerIds()) {
                String payment = shop.create(provider);
                Notice notice = shop.attempt(payment, SUCCEEDED).get(0);
                assertThat(AtOnce.run(
                                8,
                                i -> rig.post(hosts.get(i % 4), provider, notice)
                                        .status()))
                        .containsOnly(200);
                rig.settle();
                shop.refund(payment, 100L).expect(202);
                shop.hearAll();
                assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
                assertThat(shop.sale(payment).refunded().minor()).isEqualTo(100);
            }
            assertThat(shop.list("/v1/events?type=payment.paid")).hasSameSizeAs(Rig.providerIds());
            assertThat(query(empty, "select count(*) from wasl.accounts"))
                    .isEqualTo(Integer.toString(Rig.providers().size()));
            rig.assertVerifies();
        }
    }

    @Test
    void nothingAcknowledgedIsLostInAFailoverToASynchronousStandby() throws IOException {
        try (SystemPostgres primary = SystemPostgres.primary(folder.resolve("primary"));
                SystemPostgres standby = primary.standby(folder.resolve("standby"));
                Rig rig = new Rig(SystemPostgres.addressOf(standby.port(), primary.port()), Map.of())) {
            primary.query("alter system set synchronous_standby_names = '*'");
            primary.query("select pg_reload_conf()");
            Eventually.holds(
                    "the standby is synchronous",
                    () -> primary.query("select sync_state from pg_stat_replication")
                            .equals("sync"));
            Shop shop = rig.addShop();
            List<String> payments =
                    IntStream.range(0, 40).mapToObj(i -> shop.create("stripe")).toList();
            List<Notice> notices = payments.stream()
                    .map(payment -> shop.attempt(payment, SUCCEEDED).get(0))
                    .toList();
            Function<Notice, Integer> post =
                    notice -> rig.post(rig.host(), "stripe", notice).status();

            // A commit whose wait is cancelled has happened only here. Its repeat then has nothing to write.
            standby.crash();
            Notice ignored = shop.signedByStripe(
                    "{\"id\":\"evt_1\",\"type\":\"customer.created\",\"livemode\":false,\"data\":{\"object\":{}}}");
            for (Notice notice : List.of(ignored, ignored, notices.get(0), notices.get(0))) {
                CompletableFuture<Integer> status = CompletableFuture.supplyAsync(() -> post.apply(notice));
                Eventually.holds("it is answered", () -> {
                    primary.query("select count(pg_cancel_backend(pid)) " + WAITING_FOR_STANDBY);
                    return status.isDone();
                });
                assertThat(status.join()).isEqualTo(503);
            }
            assertThat(primary.query("select count(*) from wasl.notices where source = 'notice' and problem is null"))
                    .isEqualTo("2");
            standby.start();
            Eventually.holds("the standby is back", () -> post.apply(ignored) == 200);

            Set<String> acknowledged = ConcurrentHashMap.newKeySet();
            AtOnce.run(9, sender -> {
                if (sender == 8) {
                    Eventually.holds("some are acknowledged", () -> acknowledged.size() >= 8);
                    primary.crash();
                    standby.promote();
                }
                for (int i = sender; sender < 8 && i < notices.size(); i += 8) {
                    if (post.apply(notices.get(i)) == 200) {
                        acknowledged.add(payments.get(i));
                    }
                }
                return sender;
            });

            assertThat(standby.query("select string_agg(id, ' ') from wasl.payments where status = 'paid'"))
                    .contains(acknowledged);
            notices.forEach(notice -> Eventually.holds("the new primary takes it", () -> post.apply(notice) == 200));
            rig.pass(Duration.ofSeconds(30));
            assertThat(payments)
                    .allSatisfy(payment -> assertThat(shop.deliveries("payment.paid", payment))
                            .isNotEmpty()
                            .map(delivery -> delivery.headers().get("webhook-id"))
                            .containsOnly(shop.list("/v1/events?type=payment.paid&payment=" + payment)
                                    .get(0)
                                    .get("id")
                                    .asText()));
            rig.assertVerifies();
        }
    }

    @Test
    void onACarelessServerCommitsStillSurviveACrashAndLiveMoneyIsRefused() throws IOException {
        try (SystemPostgres server = SystemPostgres.primary(
                        folder, "synchronous_commit = off", "wal_writer_delay = 10s", "fsync = off");
                Rig rig = new Rig(server.address(), Map.of())) {
            Shop shop = rig.addShop();
            server.query("""
                    create function insist() returns trigger language plpgsql as $$ begin
                        assert current_setting('synchronous_commit') = 'on';
                        return null;
                    end $$;
                    create constraint trigger durable after insert on wasl.events initially deferred
                        for each row execute function insist()""");
            String payment = shop.create("stripe");
            rig.post(rig.host(), "stripe", shop.attempt(payment, SUCCEEDED).get(0))
                    .expect(200);
            server.crash();
            server.start();
            assertThat(server.query("select status from wasl.payments")).isEqualTo("paid");

            Path config = Files.writeString(
                    folder.resolve("wasl.yaml"),
                    TestDatabase.yaml(server.address()) + "listen: 127.0.0.1:0\nmerchants: {real: {mode: live}}");
            try (Host host = Host.start(config, Map.of(), rig.clock())) {
                Deployment deployment = host.installation().deployment();
                assertThat(deployment.merchants().all()).singleElement().matches(Merchant::held);
                assertThat(deployment.faults())
                        .singleElement()
                        .matches(fault -> fault.message().contains("fsync off"));
            }
        }
    }
}
