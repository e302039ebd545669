package dev.wasl.server.database;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** PostgreSQL's logs. It starts a new file every 10 MB but never deletes one, so that is done here. */
record ServerLogs(Path folder) {
    static final List<String> SETTINGS = List.of(
            "logging_collector=on",
            "log_directory=../log",
            "log_filename=postgres-%Y-%m-%d-%H%M%S.log",
            "log_timezone=UTC",
            "log_rotation_size=10MB",
            "log_rotation_age=0");

    private static final long MAX_TOTAL_BYTES = 50 << 20;
    private static final int MAX_STARTUP_BYTES = 1 << 20;

    /** What the server says before its own logging begins. It is never deleted: it shows that the cluster was used. */
    Path startup() {
        return folder.resolve("postgres.log");
    }

    Path rotated() {
        return folder.resolve("log");
    }

    void prune() throws IOException {
        if (startup().toFile().length() > MAX_STARTUP_BYTES) {
            try (InputStream log = Files.newInputStream(startup())) {
                log.skipNBytes(Math.max(0, Files.size(startup()) - MAX_STARTUP_BYTES / 2));
                Files.write(startup(), log.readAllBytes());
            }
        }
        if (Files.isDirectory(rotated())) {
            try (Stream<Path> files = Files.list(rotated())) {
                long newer = 0;
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    long size = file.toFile().length();
                    if (newer > 0 && newer + size > MAX_TOTAL_BYTES) {
                        Files.deleteIfExists(file);
                    }
                    newer += size;
                }
            }
        }
    }
}
