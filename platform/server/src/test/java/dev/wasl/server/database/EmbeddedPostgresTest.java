package dev.wasl.server.database;

import static dev.wasl.server.database.TestDatabase.query;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(120)
class EmbeddedPostgresTest {
    private static final String STARTED = "select pg_postmaster_start_time()";

    @TempDir
    static Path root;

    /** Another process that holds the database until its input ends. */
    static final class Holder {
        public static void main(String[] arguments) throws IOException {
            try (EmbeddedPostgres postgres = EmbeddedPostgres.open(Path.of(arguments[0]))) {
                System.out.println(query(postgres.address(), STARTED));
                System.in.readAllBytes();
            }
        }
    }

    /** Another process that is present as a user of the database would be, until its input ends. */
    static final class Neighbour {
        public static void main(String[] arguments) throws IOException {
            try (FileChannel locks = FileChannel.open(Path.of(arguments[0]), CREATE, READ, WRITE)) {
                System.out.println(locks.lock(1, 1, true).isValid());
                System.in.readAllBytes();
            }
        }
    }

    @Test
    void startsNoSecondServerBesideOneThatItCannotSee(@TempDir Path shared) throws Exception {
        Path pid = Files.createDirectories(shared.resolve("postgres/cluster")).resolve("postmaster.pid");
        Files.writeString(pid, "999999999\n");
        Process neighbour = start(Neighbour.class, shared.resolve("postgres/lock"));
        try {
            assertThat(neighbour.inputReader().readLine()).isEqualTo("true");

            assertThatThrownBy(() -> EmbeddedPostgres.open(shared)).hasMessageContaining("another process is using it");
            assertThat(pid).hasContent("999999999");
        } finally {
            neighbour.destroyForcibly().waitFor();
        }
    }

    @Test
    void aClusterThatHasGoneMissingIsNotReplacedByAnEmptyOne(@TempDir Path used) throws IOException {
        Path folder = Files.createDirectory(used.resolve("postgres"));
        Files.writeString(folder.resolve("postgres.log"), "database system is shut down");
        Files.writeString(folder.resolve("password"), "the-only-copy");
        Files.createSymbolicLink(folder.resolve("cluster"), used.resolve("unmounted"));

        assertThatThrownBy(() -> EmbeddedPostgres.open(used)).hasMessageContaining("has been used and is now missing");
        assertThat(folder.resolve("password")).hasContent("the-only-copy");
    }

    @Test
    void itsLogsAreRotatedAndBounded() throws IOException {
        EmbeddedPostgres.open(data()).close();
        Path startup = data().resolve("postgres/postgres.log");
        Files.writeString(startup, "x".repeat(3 << 20) + "the last words");
        List<Path> old = new ArrayList<>();
        for (int year = 2001; year <= 2006; year++) {
            old.add(data().resolve("postgres/log/postgres-" + year + ".log"));
            try (RandomAccessFile file =
                    new RandomAccessFile(old.get(old.size() - 1).toFile(), "rw")) {
                file.setLength(10 << 20);
            }
        }

        try (EmbeddedPostgres postgres = EmbeddedPostgres.open(data())) {
            assertThat(query(postgres.address(), "select pg_current_logfile()")).startsWith("../log/postgres-");
            assertThat(query(postgres.address(), "show log_rotation_size")).isEqualTo("10MB");
        }

        assertThat(old).map(Files::exists).containsExactly(false, false, true, true, true, true);
        assertThat(Files.readString(startup)).hasSizeLessThan(1 << 20).contains("the last words");
    }

    @Test
    void isDurablePrivateAndKeepsItsData() throws IOException {
        try (EmbeddedPostgres postgres = EmbeddedPostgres.open(data())) {
            query(postgres.address(), "create table kept as select 'وصل' as word");
            assertThat(Stream.of("fsync", "synchronous_commit", "listen_addresses", "unix_socket_directories"))
                    .map(setting -> query(postgres.address(), "show " + setting))
                    .containsExactly("on", "on", "127.0.0.1", "");
            assertThat(query(postgres.address(), "select string_agg(distinct auth_method, ',') from pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
        }
        assertThat(pidFile()).doesNotExist();
        assertThat(permissions("postgres")).isEqualTo("rwx------");
        assertThat(permissions("postgres/password")).isEqualTo("rw-------");
        try (Connections database = Connections.embedded(data());
                EmbeddedPostgres postgres = EmbeddedPostgres.open(data())) {
            assertThat(query(postgres.address(), "select word from kept")).isEqualTo("وصل");
        }
    }

    @Test
    void aCommandThatStartedTheServerLeavesItToAHostThatCameLater() throws Exception {
        Process command = holder();
        String started = command.inputReader().readLine();
        try (EmbeddedPostgres host = EmbeddedPostgres.open(data())) {
            command.getOutputStream().close();
            assertThat(command.waitFor()).isZero();
            EmbeddedPostgres.open(data()).close();

            assertThat(query(host.address(), STARTED)).isEqualTo(started);
        }
        assertThat(pidFile()).doesNotExist();
    }

    @Test
    void replacesTheOrphanOfAKilledProcess() throws Exception {
        Process killed = holder();
        String started = killed.inputReader().readLine();
        killed.destroyForcibly().waitFor();
        assertThat(pidFile()).exists();

        try (EmbeddedPostgres postgres = EmbeddedPostgres.open(data())) {
            assertThat(query(postgres.address(), STARTED)).isGreaterThan(started);
        }
    }

    @Test
    void leavesAloneAProcessThatInheritedTheOldPid() throws Exception {
        EmbeddedPostgres.open(data()).close();
        Process bystander = new ProcessBuilder("cat").start();
        Files.writeString(pidFile(), bystander.pid() + "\n");

        try (EmbeddedPostgres postgres = EmbeddedPostgres.open(data())) {
            assertThat(query(postgres.address(), "select 1")).isEqualTo("1");
        }
        bystander.getOutputStream().close();
        assertThat(bystander.waitFor()).isZero();
    }

    @Test
    void restartsAServerThatDied() throws Exception {
        try (Connections database = Connections.embedded(data())) {
            new Cluster(data().toRealPath().resolve("postgres")).stop();
            database.pool().getHikariPoolMXBean().softEvictConnections();
            database.pool().getHikariConfigMXBean().setConnectionTimeout(60_000);

            try (Connection connection = database.pool().getConnection()) {
                assertThat(connection.isValid(5)).isTrue();
            }
        }
    }

    @Test
    void itsPortIsNotOneThatTheSystemHandsOutWhileItRestarts() {
        try (EmbeddedPostgres postgres = EmbeddedPostgres.open(data())) {
            assertThat(query(postgres.address(), "show port")).asInt().isBetween(20_000, 29_999);
        }
    }

    @Test
    void refusesAPathThatAShellWouldRead() {
        assertThatThrownBy(() -> EmbeddedPostgres.open(root.resolve("a$b")))
                .isInstanceOf(DatabaseUnavailable.class)
                .hasMessageContaining("must not hold");
    }

    private static Process holder() throws IOException {
        return start(Holder.class, data());
    }

    private static Process start(Class<?> program, Path argument) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        program.getName(),
                        argument.toString())
                .redirectError(root.resolve("holder.log").toFile())
                .start();
    }

    private static String permissions(String path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(data().resolve(path)));
    }

    private static Path data() {
        return root.resolve("the shop's data");
    }

    private static Path pidFile() {
        return data().resolve("postgres/cluster/postmaster.pid");
    }
}
