package dev.wasl.server.database;

import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.spi.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** Empty databases on one server per JVM: in a container where Docker answers, and embedded elsewhere. */
public final class TestDatabase {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static @Nullable DatabaseAddress server;

    private TestDatabase() {}

    public static synchronized DatabaseAddress fresh() {
        if (server == null) {
            server = dockerAnswers() ? container() : embedded();
        }
        String name = "test_" + ProcessHandle.current().pid() + "_" + COUNT.incrementAndGet();
        query(server, "drop database if exists " + name + " with (force)");
        query(server, "create database " + name);
        return new DatabaseAddress(
                server.url().replaceFirst("(//[^/]+/)[^?]*", "$1" + name), server.user(), server.password());
    }

    /** The configuration's line for this database. */
    public static String yaml(DatabaseAddress address) {
        return "database: {url: \"%s\", user: \"%s\", password: \"%s\"}\n"
                .formatted(
                        address.url(),
                        address.user().orElseThrow(),
                        address.password().orElseThrow().reveal());
    }

    /** For the caller to close. */
    public static Connection connect(DatabaseAddress address) throws SQLException {
        return DriverManager.getConnection(
                address.url(),
                address.user().orElseThrow(),
                address.password().orElseThrow().reveal());
    }

    /** Runs SQL on a connection of its own, and gives the first value if there is one. */
    public static String query(DatabaseAddress address, String sql) {
        try (Connection connection = connect(address);
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getString(1) : "";
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** The id of a server process that waits for a lock of this one's, or "" if none does. */
    public static String blockedBy(DatabaseAddress address, String process) {
        return query(address, "select pid from pg_stat_activity where " + process + " = any(pg_blocking_pids(pid))");
    }

    /** The id of the server's process for this connection. */
    public static String processOf(Connection connection) throws SQLException {
        return Integer.toString(connection.unwrap(PGConnection.class).getBackendPID());
    }

    /** Testcontainers is slow and loud about a missing Docker, so it is asked only where one might be. */
    private static boolean dockerAnswers() {
        Path home = Path.of(System.getProperty("user.home"));
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Stream.of(Path.of("/var/run/docker.sock"), home.resolve(".docker/run/docker.sock"))
                        .anyMatch(Files::isWritable);
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    private static DatabaseAddress container() {
        PostgreSQLContainer container =
                new PostgreSQLContainer("postgres:17").withCommand("postgres", "-c", "fsync=on");
        container.start();
        return new DatabaseAddress(
                container.getJdbcUrl(),
                Optional.of(container.getUsername()),
                Optional.of(new Secret(container.getPassword())));
    }

    /** With {@code -Dwasl.test.data=FOLDER}, runs share the server in that folder instead of each making their own. */
    private static DatabaseAddress embedded() {
        String shared = System.getProperty("wasl.test.data");
        if (shared != null) {
            EmbeddedPostgres postgres = EmbeddedPostgres.open(Path.of(shared));
            Runtime.getRuntime().addShutdownHook(new Thread(postgres::close));
            return postgres.address();
        }
        try {
            Path folder = Files.createTempDirectory("wasl-test-database-");
            EmbeddedPostgres postgres = EmbeddedPostgres.open(folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(postgres, folder)));
            return postgres.address();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void discard(EmbeddedPostgres postgres, Path folder) {
        postgres.close();
        try {
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
