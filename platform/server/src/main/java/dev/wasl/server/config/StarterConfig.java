package dev.wasl.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;

/** The file that {@code wasl init} writes. It serves as it is. */
public final class StarterConfig {
    private static final SecureRandom RANDOM = new SecureRandom();

    private StarterConfig() {}

    public static void write(Path file) {
        try (InputStream template = requireNonNull(StarterConfig.class.getResourceAsStream("starter.yaml"))) {
            String text = new String(template.readAllBytes(), UTF_8)
                    .replace("@API_KEY@", newApiKey())
                    .replace("@METRICS_TOKEN@", HexFormat.of().formatHex(randomBytes()))
                    .replace("@ENDPOINT_SECRET@", newEndpointSecret());
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.writeString(file, text);
        } catch (FileAlreadyExistsException e) {
            throw new ConfigError(file + " already exists, and was left as it is");
        } catch (NoSuchFileException e) {
            throw new ConfigError(file + " cannot be written: its folder does not exist");
        } catch (AccessDeniedException e) {
            throw new ConfigError(file + " cannot be written: permission denied");
        } catch (IOException e) {
            throw new ConfigError(file + " cannot be written: " + e.getMessage());
        }
    }

    public static String newApiKey() {
        return "wasl_test_" + HexFormat.of().formatHex(randomBytes());
    }

    public static String newEndpointSecret() {
        return EndpointConfig.SECRET_PREFIX + Base64.getEncoder().encodeToString(randomBytes());
    }

    private static byte[] randomBytes() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
