package dev.wasl.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.config.Ports;
import dev.wasl.spi.Secret;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/** PostgreSQL's files and its server process. The caller makes sure that only one process changes them at a time. */
final class Cluster {
    private static final String USER = "wasl";
    private static final long WAL_SEGMENT_BYTES = 16 << 20;
    private static final List<String> SETTINGS = List.of(
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "fsync=on",
            "synchronous_commit=on",
            "full_page_writes=on",
            "max_connections=100",
            "shared_buffers=512MB",
            "wal_buffers=32MB",
            "min_wal_size=256MB",
            "max_wal_size=4GB",
            "checkpoint_timeout=15min",
            "autovacuum_naptime=10s",
            "autovacuum_vacuum_cost_limit=2000",
            "random_page_cost=1.1",
            "jit=off",
            "timezone=UTC",
            "log_checkpoints=off",
            "log_error_verbosity=terse",
            "log_min_error_statement=panic");

    private final Path folder;
    private final Path data;
    private final Path pidFile;
    private final Path portFile;
    private final Path passwordFile;
    private final ServerLogs logs;

    Cluster(Path folder) throws IOException {
        // pg_ctl and initdb hand their paths to a shell, inside double quotes.
        if (folder.toString().matches("(?s).*[\"$`\\\\\\n].*")) {
            throw new IOException("its path must not hold a double quote, $, ` or a backslash");
        }
        this.folder = folder;
        this.data = folder.resolve("cluster");
        this.pidFile = data.resolve("postmaster.pid");
        this.portFile = folder.resolve("port");
        this.passwordFile = folder.resolve("password");
        this.logs = new ServerLogs(folder);
    }

    ServerLogs logs() {
        return logs;
    }

    DatabaseAddress address() throws IOException {
        return new DatabaseAddress(
                "jdbc:postgresql://127.0.0.1:" + port() + "/postgres?sslmode=disable",
                Optional.of(USER),
                Optional.of(new Secret(Files.readString(passwordFile).strip())));
    }

    /** Whether the pid file names a live postgres on this very folder: after a crash, any process may have that pid. */
    boolean isRunning() throws IOException {
        try {
            return Files.readString(pidFile)
                    .lines()
                    .findFirst()
                    .filter(pid -> pid.matches("\\d{1,18}"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .flatMap(process -> process.info().commandLine())
                    .filter(command -> command.contains("/bin/postgres") && command.contains(" -D " + data + " "))
                    .isPresent();
        } catch (NoSuchFileException stopped) {
            return false;
        }
    }

    void choosePort() throws IOException {
        Files.writeString(portFile, Ports.free() + "\n");
    }

    /** Only for a cluster that is not running. */
    void start() throws IOException {
        if (Files.notExists(data)) {
            if (Files.exists(logs.startup())) {
                throw new IOException(data + " has been used and is now missing."
                        + " Put it back, or move the whole data_dir aside to start with no data");
            }
            create();
        }
        // PostgreSQL refuses to start while any process has the old pid. Its shared memory still guards against
        // survivors.
        Files.deleteIfExists(pidFile);
        String options = "-p " + port() + " -c " + String.join(" -c ", SETTINGS) + " -c "
                + String.join(" -c ", ServerLogs.SETTINGS);
        try {
            run(
                    "pg_ctl",
                    "start",
                    "-D",
                    data.toString(),
                    "-l",
                    logs.startup().toString(),
                    "-s",
                    "-w",
                    "-t",
                    "3600",
                    "-o",
                    options);
        } catch (IOException e) {
            throw new IOException(e.getMessage() + " See " + logs.startup() + " and " + logs.rotated(), e);
        }
    }

    void stop() throws IOException {
        run("pg_ctl", "stop", "-D", data.toString(), "-m", "fast", "-s", "-w", "-t", "600");
    }

    /** Builds the cluster under another name, so that one cut short is never taken for data. */
    private void create() throws IOException {
        Path unfinished = folder.resolve("cluster.new");
        if (Files.exists(unfinished)) {
            PathUtils.deleteDirectory(unfinished);
        }
        byte[] password = new byte[24];
        new SecureRandom().nextBytes(password);
        Files.deleteIfExists(passwordFile);
        try (FileChannel file = FileChannel.open(
                passwordFile,
                Set.of(CREATE_NEW, WRITE, SYNC),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            file.write(UTF_8.encode(HexFormat.of().formatHex(password)));
        }
        run(
                "initdb",
                "-D",
                unfinished.toString(),
                "-U",
                USER,
                "-A",
                "scram-sha-256",
                "--pwfile=" + passwordFile,
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums");
        Files.move(unfinished, data);
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        }
    }

    private int port() throws IOException {
        return Integer.parseInt(Files.readString(portFile).strip());
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        // PostgreSQL refuses to run as root. In a user namespace of its own, root keeps its files and loses its powers.
        boolean root = Files.getAttribute(folder, "unix:uid").equals(0);
        if (root) {
            command.addAll(List.of("unshare", "-U"));
        }
        command.add(Binaries.unpackedIn(folder).resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        Path output = folder.resolve("command.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        // The server needs none of the host's secrets, and a stray PGPORT or PGDATA must not steer it.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("LC_ALL", "C");
        if (builder.start().onExit().join().exitValue() != 0) {
            String said = new String(Files.readAllBytes(output), UTF_8).strip();
            String advice =
                    said.startsWith("unshare:") ? ". Run Wasl as a user other than root, or set `database`." : "";
            // On a full disk the program cannot even write why it failed.
            if (Files.getFileStore(folder).getUsableSpace() < WAL_SEGMENT_BYTES) {
                advice += " (no space left on device)";
            }
            throw new IOException(program + " failed: " + said + advice);
        }
    }
}
