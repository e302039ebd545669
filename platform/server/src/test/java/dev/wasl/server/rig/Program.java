package dev.wasl.server.rig;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A program of the system's, run in a folder of the test's. A test that needs a missing one is skipped. */
public record Program(Path path, Path folder) {
    /** Debian keeps PostgreSQL's programs off the PATH, in a folder for each version. */
    public static Program find(String name, Path folder) {
        File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Stream.of(versions)
                                .map(version -> version + "/bin")
                                .filter(bin -> new File(bin, "initdb").exists())
                                .sorted(Comparator.reverseOrder()),
                        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":")))
                .map(bin -> Path.of(bin, name))
                .filter(Files::isExecutable)
                .findFirst()
                .map(path -> new Program(path, folder))
                .orElseGet(() -> abort(name + " is not installed; .ci/run installs it"));
    }

    /** Returns what it printed. */
    public String run(String... arguments) {
        int exit = start(arguments).onExit().join().exitValue();
        assertThat(exit).as(this::output).isZero();
        return output();
    }

    /** Returns once it takes connections. */
    public Process serve(int port, String... arguments) {
        Process server = start(arguments);
        Eventually.holds(path + " listens", () -> {
            assertThat(server.isAlive()).as(this::output).isTrue();
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.isConnected();
            } catch (IOException notYet) {
                return false;
            }
        });
        return server;
    }

    private Process start(String... arguments) {
        // PostgreSQL and PgBouncer refuse to run as root, so root runs them as the embedded database is run.
        List<String> command =
                new ArrayList<>(System.getProperty("user.name").equals("root") ? List.of("unshare", "-U") : List.of());
        command.add(path.toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path log() {
        return folder.resolve(path.getFileName() + ".log");
    }

    private String output() {
        return contentOf(log().toFile());
    }
}
