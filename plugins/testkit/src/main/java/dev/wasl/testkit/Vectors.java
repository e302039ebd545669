package dev.wasl.testkit;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.wasl.spi.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gateways' published examples, which lie outside the project in the folder that {@code wasl.vectors} names. */
public final class Vectors {
    private Vectors() {}

    /** Skips the test if no folder is named. */
    public static Path path(String name) {
        String folder = System.getProperty("wasl.vectors", "");
        assumeFalse(folder.isEmpty(), "the system property wasl.vectors is not set");
        return Path.of(folder, name);
    }

    public static Json json(String name) throws IOException {
        return Json.parse(Files.readAllBytes(path(name)));
    }
}
