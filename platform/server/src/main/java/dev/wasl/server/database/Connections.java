package dev.wasl.server.database;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.Migrations;
import dev.wasl.core.support.Excerpt;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.spi.Secret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** The connections of one host or command. */
public final class Connections implements AutoCloseable {
    private static final int POOL_SIZE = 10;
    private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration VALIDATION_TIMEOUT = Duration.ofSeconds(1);
    private static final int SOCKET_TIMEOUT_SECONDS = 30;

    private final DatabaseAddress address;
    private final HikariDataSource pool;
    private final Runnable release;

    private Connections(DatabaseAddress address, Runnable release) {
        this.address = address;
        this.release = release;
        HikariConfig settings = new HikariConfig();
        settings.setPoolName("database");
        PGSimpleDataSource source = source(address, SOCKET_TIMEOUT_SECONDS);
        if (ownsItsSessions(source)) {
            // Statements are kept parsed. They are still planned for each call's values, unless a transaction opts out.
            source.setPrepareThreshold(2);
            settings.setConnectionInitSql("set plan_cache_mode = force_custom_plan");
        }
        settings.setDataSource(source);
        settings.setMaximumPoolSize(POOL_SIZE);
        settings.setMinimumIdle(2);
        settings.setConnectionTimeout(CONNECTION_TIMEOUT.toMillis());
        settings.setValidationTimeout(VALIDATION_TIMEOUT.toMillis());
        settings.setExceptionOverride(new EvictReadOnly());
        try {
            this.pool = new HikariDataSource(settings);
        } catch (HikariPool.PoolInitializationException e) {
            throw unavailable(requireNonNullElse(e.getCause(), e));
        }
    }

    /** A pooler may give each transaction another session, and so it greets its clients with a process id of its own. */
    private boolean ownsItsSessions(DataSource source) {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement();
                ResultSet session = statement.executeQuery("select pg_backend_pid()")) {
            return session.next()
                    && session.getInt(1)
                            == connection.unwrap(PGConnection.class).getBackendPID();
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    private DatabaseUnavailable unavailable(Throwable cause) {
        return new DatabaseUnavailable("cannot connect to " + address + ": " + cause.getMessage());
    }

    /** The configured database, or else the embedded one. Throws {@link DatabaseUnavailable} if it does not answer. */
    public static Connections open(Config config) {
        return config.database().map(Connections::connect).orElseGet(() -> embedded(config.dataDir()));
    }

    /** The same, with its schema brought up to date. */
    public static Connections openMigrated(Config config) {
        Connections connections = open(config);
        try {
            connections.migrate();
            return connections;
        } catch (RuntimeException e) {
            connections.close();
            throw e;
        }
    }

    /** The same, but it makes no embedded database where there is none yet. */
    public static Optional<Connections> openExisting(Config config) {
        return config.database().isPresent()
                        || Files.isDirectory(config.dataDir().resolve("postgres/cluster"))
                ? Optional.of(open(config))
                : Optional.empty();
    }

    public static Connections connect(DatabaseAddress address) {
        return new Connections(address, () -> {});
    }

    public static Connections embedded(Path dataDir) {
        EmbeddedPostgres postgres = EmbeddedPostgres.open(dataDir);
        try {
            return new Connections(postgres.address(), postgres::close);
        } catch (RuntimeException e) {
            postgres.close();
            throw e;
        }
    }

    /** Fails within 2 s when the database is down, and gives up on a statement that is silent for 30 s. */
    public HikariDataSource pool() {
        return pool;
    }

    /** Connections outside the pool with no socket timeout, for migrations, replays and other long statements. */
    public DataSource longRunning() {
        return source(address, 0);
    }

    public void migrate() {
        try {
            Migrations.run(longRunning());
        } catch (FlywayException e) {
            String cause = e.getCause() instanceof SQLException refused
                    ? Database.describe(refused)
                    : Excerpt.of(String.valueOf(e.getMessage()));
            throw new DatabaseUnavailable("cannot migrate " + address + ": " + cause);
        }
    }

    @Override
    public void close() {
        pool.close();
        release.run();
    }

    private static PGSimpleDataSource source(DatabaseAddress address, int socketTimeoutSeconds) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setApplicationName("wasl");
        try {
            source.setUrl(address.url());
        } catch (IllegalArgumentException quotesTheQuery) {
            throw new DatabaseUnavailable(address + " is not a valid PostgreSQL URL");
        }
        if (source.getServerNames().length > 1) {
            // Of several servers, only the primary will do. A standby that is promoted is noticed within a second.
            source.setTargetServerType("primary");
            source.setHostRecheckSeconds(1);
        }
        address.user().ifPresent(source::setUser);
        address.password().map(Secret::reveal).ifPresent(source::setPassword);
        // Only unnamed statements pass through a pooler in transaction mode.
        source.setPrepareThreshold(0);
        source.setTcpKeepAlive(true);
        source.setSocketTimeout(socketTimeoutSeconds);
        // The detail of an error quotes the row, which would put customers' data in the log.
        source.setLogServerErrorDetail(false);
        return source;
    }
}
