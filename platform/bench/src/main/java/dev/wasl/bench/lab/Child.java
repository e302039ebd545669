package dev.wasl.bench.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A process of this run, with its output in a file. */
public final class Child implements AutoCloseable {
    private final Process process;
    private final Path log;

    Child(List<String> command, Map<String, String> environment, Path log) {
        this.log = log;
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long pid() {
        return process.pid();
    }

    public Duration processorTime() {
        return processorTime(process.toHandle());
    }

    static Duration processorTime(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    void awaitReady(BooleanSupplier ready) {
        Await.until(log.getFileName() + " shows a ready server", () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("a server stopped as it started; see " + log);
            }
            return ready.getAsBoolean();
        });
    }

    public int exitCode() {
        return process.onExit().orTimeout(30, TimeUnit.MINUTES).join().exitValue();
    }

    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As {@code kill -9}. */
    public void kill() {
        process.destroyForcibly();
        exitCode();
    }

    @Override
    public void close() {
        process.destroy();
        Await.within(Duration.ofSeconds(40), () -> !process.isAlive());
        kill();
    }
}
