package dev.wasl.bench.lab;

import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The run's one server: the product's embedded PostgreSQL, with the settings that users get. */
public final class Postgres implements AutoCloseable {
    private final Path folder;
    private final EmbeddedPostgres server;
    private int databases;

    Postgres(Path dataDir) {
        folder = dataDir.resolve("postgres");
        server = EmbeddedPostgres.open(dataDir);
    }

    String describe() {
        return administer(store -> store.texts("""
                select 'PostgreSQL ' || current_setting('server_version') || ' with fsync ' || current_setting('fsync')
                    || ' and synchronous_commit ' || current_setting('synchronous_commit')""").get(0));
    }

    DatabaseAddress createDatabase() {
        String name = "bench" + ++databases;
        execute("create database " + name);
        DatabaseAddress first = server.address();
        return new DatabaseAddress(first.url().replace("/postgres?", "/" + name + "?"), first.user(), first.password());
    }

    void dropDatabases() {
        for (; databases > 0; databases--) {
            execute("drop database bench" + databases + " with (force)");
        }
    }

    /** As {@code kill -9}. Returns when the server's watchdog has started it again and it has recovered. */
    public void crash() {
        postmaster().destroyForcibly();
        Await.until("the database is back", this::answers);
    }

    /** Of the server's processes that are alive now. */
    public Duration processorTime() {
        return postmaster().children().map(Child::processorTime).reduce(Duration.ZERO, Duration::plus);
    }

    private ProcessHandle postmaster() {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readAllLines(folder.resolve("cluster/postmaster.pid"))
                            .get(0)))
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean answers() {
        try (Store store = new Store(server.address());
                Connection connection = store.connect()) {
            return connection.isValid(0);
        } catch (SQLException e) {
            return false;
        }
    }

    public record Counted<T>(T result, long statements) {}

    /** All that the server is asked meanwhile: begin, commit and the polls of idle workers too. */
    public <T> Counted<T> statementsDuring(Supplier<T> work) {
        List<Path> earlier = logs();
        long before = earlier.stream().mapToLong(Postgres::statementsIn).sum();
        execute(
                "alter system set log_parameter_max_length = 0",
                "alter system set log_statement = 'all'",
                "select pg_reload_conf()");
        T result = work.get();
        execute("alter system reset all", "select pg_reload_conf()");
        List<Path> all = logs();
        if (!all.containsAll(earlier)) {
            throw new IllegalStateException("PostgreSQL's logs were pruned before their statements were counted");
        }
        return new Counted<>(
                result, all.stream().mapToLong(Postgres::statementsIn).sum() - before);
    }

    private List<Path> logs() {
        try (Stream<Path> files = Files.list(folder.resolve("log"))) {
            return files.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long statementsIn(Path log) {
        try (Stream<String> lines = Files.lines(log)) {
            return lines.filter(line -> line.contains("LOG:  execute ") || line.contains("LOG:  statement: "))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void execute(String... statements) {
        administer(store -> Stream.of(statements).map(store.sql()::execute).toList());
    }

    private <T> T administer(Function<Store, T> work) {
        try (Store store = new Store(server.address())) {
            return work.apply(store);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        PathUtils.deleteDirectory(folder.resolve("cluster"));
    }
}
