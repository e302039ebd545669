package dev.wasl.server.database;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.config.Ports;
import dev.wasl.server.rig.Program;
import dev.wasl.spi.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A server of the system's PostgreSQL on loopback, for a test that crashes it or sets it up badly. */
final class SystemPostgres implements AutoCloseable {
    private final Path folder;
    private final int port = Ports.free();
    private boolean running;

    private SystemPostgres(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    static SystemPostgres primary(Path folder, String... settings) throws IOException {
        SystemPostgres server = new SystemPostgres(folder);
        Program.find("initdb", folder).run("-D", "data", "-U", "wasl", "-A", "trust", "-E", "UTF8", "--no-sync");
        return server.startWith(settings);
    }

    SystemPostgres standby(Path other) throws IOException {
        SystemPostgres server = baseBackup(other);
        Files.writeString(other.resolve("data/standby.signal"), "");
        return server.startWith("primary_conninfo = 'host=127.0.0.1 user=wasl port=" + port + "'");
    }

    /** It is not started. */
    SystemPostgres baseBackup(Path other) throws IOException {
        SystemPostgres server = new SystemPostgres(other);
        Program.find("pg_basebackup", other)
                .run(
                        "-D",
                        "data",
                        "-h",
                        "127.0.0.1",
                        "-p",
                        Integer.toString(port),
                        "-U",
                        "wasl",
                        "-c",
                        "fast",
                        "--no-sync");
        return server;
    }

    SystemPostgres startWith(String... settings) throws IOException {
        Path file = folder.resolve("data/postgresql.conf");
        Files.write(
                file,
                List.of("port = " + port, "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"),
                APPEND);
        Files.write(file, List.of(settings), APPEND);
        start();
        return this;
    }

    void start() {
        control("start", "-l", "server.log");
        running = true;
    }

    /** Nothing is flushed, and the next start recovers from the log. */
    void crash() {
        running = false;
        control("stop", "-m", "immediate");
    }

    void stop() {
        running = false;
        control("stop", "-m", "fast");
    }

    void promote() {
        control("promote");
    }

    private void control(String... arguments) {
        Program.find("pg_ctl", folder)
                .run(Stream.concat(Stream.of("-D", "data", "-w"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    int port() {
        return port;
    }

    DatabaseAddress address() {
        return addressOf(port);
    }

    static DatabaseAddress addressOf(int... ports) {
        String hosts = IntStream.of(ports).mapToObj(each -> "127.0.0.1:" + each).collect(Collectors.joining(","));
        return new DatabaseAddress(
                "jdbc:postgresql://" + hosts + "/postgres?sslmode=disable",
                Optional.of("wasl"),
                Optional.of(new Secret("unused")));
    }

    String query(String sql) {
        return TestDatabase.query(address(), sql);
    }

    @Override
    public void close() {
        if (running) {
            crash();
        }
    }
}
