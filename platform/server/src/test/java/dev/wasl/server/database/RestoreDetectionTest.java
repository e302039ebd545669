package dev.wasl.server.database;

import static dev.wasl.server.database.TestDatabase.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.cli.Run;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Program;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A refund is queued, a copy is made, the refund goes out, and the copy takes over. Nobody tells Wasl. */
@Tag("slow")
@Timeout(180)
class RestoreDetectionTest {
    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();

    @TempDir
    Path folder;

    private Rig rig;
    private Shop shop;
    private String payment;
    private int sent;

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable each : toClose) {
            each.close();
        }
    }

    @Test
    void aCopiedDatabaseIsNoticedOnceByHostsThatStartTogether() {
        queueRefund(TestDatabase.fresh());
        rig.stop(rig.host());
        String name = query(rig.database(), "select current_database()");
        DatabaseAddress other = TestDatabase.fresh();
        String copy = query(other, "select current_database()");
        query(rig.database(), "drop database " + copy);
        query(rig.database(), "create database " + copy + " template " + name);
        rig.addHost();
        sendRefund();

        moveTo(other);
        AtOnce.run(3, i -> rig.addHost());

        assertGuardedOnce(other);
    }

    @Test
    void aDumpLoadedOverItsOwnDatabaseIsNoticed() throws IOException {
        SystemPostgres server = primary();
        queueRefund(asOwner(server.port()));
        String connection = "host=127.0.0.1 user=owner dbname=postgres port=" + server.port();
        Program.find("pg_dump", folder).run("-d", connection, "-n", "wasl", "-Fc", "-f", "dump");
        sendRefund();

        rig.stop(rig.host());
        Program.find("pg_restore", folder).run("-d", connection, "--clean", "dump");
        rig.addHost();

        assertGuardedOnce(server.address());
    }

    @Test
    void aCrashOrARestartIsNoRestoreButABaseBackupIs() throws IOException {
        SystemPostgres server = primary();
        queueRefund(asOwner(server.port()));
        SystemPostgres backup = closing(server.baseBackup(folder.resolve("backup")));
        shop.paid("paymob");
        server.crash();
        server.start();
        awaitDatabase();
        sendRefund();
        rig.stop(rig.host());
        server.stop();
        server.start();
        rig.addHost();
        assertThat(server.query("select count(*) from wasl.restores")).isEqualTo("0");

        moveTo(asOwner(backup.startWith().port()));
        rig.addHost();

        assertGuardedOnce(backup.address());
    }

    /** The job has found no restore and is asking the gateway when the standby takes over. */
    @Test
    void aPromotionInTheMiddleOfARefundsJobStopsItsSending() throws IOException {
        SystemPostgres server = primary();
        SystemPostgres standby = closing(server.standby(folder.resolve("standby")));
        queueRefund(asOwner(server.port(), standby.port()));
        CompletableFuture<Boolean> asking = new CompletableFuture<>();
        CompletableFuture<Boolean> promoted = new CompletableFuture<>();
        shop.gateway("fawry").intercept((request, gateway) -> {
            asking.complete(true);
            promoted.join();
            return gateway.send(request);
        });
        rig.clock().advance(Duration.ofMinutes(1));
        asking.join();
        String position = server.query("select pg_current_wal_flush_lsn()");
        Eventually.holds(
                "the standby has the refund",
                () -> standby.query("select pg_last_wal_replay_lsn() >= '" + position + "'")
                        .equals("t"));

        server.crash();
        standby.promote();
        promoted.complete(true);

        awaitDatabase();
        assertGuardedOnce(standby.address());
    }

    @Test
    void aSnapshotPutBackUnderRunningHostsIsNoticedOnce() throws IOException {
        SystemPostgres server = primary();
        queueRefund(asOwner(server.port()));
        rig.addHost();
        server.crash();
        Program.find("cp", folder).run("-a", "primary/data", "snapshot");
        server.start();
        awaitDatabase();
        server.query("select pg_switch_wal()");
        sendRefund();

        server.crash();
        Files.move(folder.resolve("primary/data"), folder.resolve("lost"));
        Files.move(folder.resolve("snapshot"), folder.resolve("primary/data"));
        server.start();

        awaitDatabase();
        assertGuardedOnce(server.address());
    }

    @Test
    void aRestoreThatACommandRecordedIsNotRecordedAgain() {
        queueRefund(TestDatabase.fresh());
        String backup = folder.resolve("backup.zip").toString();
        assertThat(Run.run("backup", "--config", rig.configFile().toString(), backup)
                        .exit())
                .isZero();
        sendRefund();
        DatabaseAddress empty = TestDatabase.fresh();
        moveTo(empty);
        assertThat(Run.run("verify", "--config", rig.configFile().toString()).exit())
                .isZero();
        query(empty, "update wasl.database_lineage set identity = 'as before a promotion'");

        assertThat(Run.run("restore", "--config", rig.configFile().toString(), backup)
                        .exit())
                .isZero();
        rig.addHost();

        assertGuardedOnce(empty);
    }

    @Test
    void aServerThatHidesItsIdentityStillServes() throws IOException {
        SystemPostgres server = primary();
        server.query("revoke execute on function pg_control_system, pg_current_wal_flush_lsn from public");

        queueRefund(asOwner(server.port()));
        sendRefund();
    }

    /** Fawry does not deduplicate, and does not say how much of a charge has gone back. */
    private void queueRefund(DatabaseAddress database) {
        rig = closing(new Rig(database, Map.of()));
        shop = rig.addShop();
        payment = shop.paid("fawry");
        shop.gateway("fawry").intercept((request, gateway) -> Http.Response.json(429, Map.of()));
        shop.refund(payment, 4_000L).expect(202);
        rig.settle();
    }

    private void sendRefund() {
        shop.gateway("fawry").behave();
        rig.pass(Duration.ofMinutes(1));
        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(4_000);
        sent = 1;
    }

    private void assertGuardedOnce(DatabaseAddress database) {
        Eventually.holds(
                "the merchant is told",
                () -> !query(database, "select id from wasl.cases where kind = 'reconciliation'")
                        .isEmpty());
        assertThat(query(database, "select status from wasl.refunds")).isNotIn("queued", "sent");
        rig.pass(Duration.ofMinutes(10));

        assertThat(shop.gateway("fawry").requests())
                .filteredOn(FakeGateway::isRefund)
                .hasSize(sent);
        assertThat(query(database, "select count(*) from wasl.restores")).isEqualTo("1");
        assertThat(shop.list("/v1/cases?kind=reconciliation")).hasSize(1);
        rig.assertVerifies();
    }

    private void moveTo(DatabaseAddress database) {
        rig.stop(rig.host());
        rig.reconfigure(config -> config.put("database", Rig.section(database)));
    }

    /** Idle connections to the old server fail when they are first used. */
    private void awaitDatabase() {
        Eventually.holds(
                "the host has reconnected",
                () -> AtOnce.run(16, i -> shop.get("/v1/cases").status()).stream()
                        .allMatch(status -> status == 200));
    }

    private SystemPostgres primary() throws IOException {
        SystemPostgres server = closing(SystemPostgres.primary(folder.resolve("primary")));
        server.query("create role owner login; alter database postgres owner to owner");
        return server;
    }

    /** A user who is no superuser. */
    private static DatabaseAddress asOwner(int... ports) {
        DatabaseAddress address = SystemPostgres.addressOf(ports);
        return new DatabaseAddress(address.url(), Optional.of("owner"), address.password());
    }

    private <T extends AutoCloseable> T closing(T resource) {
        toClose.push(resource);
        return resource;
    }
}
