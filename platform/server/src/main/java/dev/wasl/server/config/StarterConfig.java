package dev.wasl.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.secrets.SecretsKey;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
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
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The file that {@code wasl init} writes. It serves as it is. */
public final class StarterConfig {
    private static final SecureRandom RANDOM = new SecureRandom();

    private StarterConfig() {}

    public static void write(Path file, List<Provider<?>> providers) {
        try (InputStream template = requireNonNull(StarterConfig.class.getResourceAsStream("starter.yaml"))) {
            String text = new String(template.readAllBytes(), UTF_8)
                    .replace("@API_KEY@", newApiKey(false))
                    .replace("@METRICS_TOKEN@", HexFormat.of().formatHex(randomBytes(24)))
                    .replace("@SECRETS_KEY@", newSecretsKey())
                    .replace("@ENDPOINT_SECRET@", newEndpointSecret())
                    .replace(
                            "@PROVIDERS@",
                            providers.stream()
                                    .map(StarterConfig::section)
                                    .collect(Collectors.joining())
                                    .indent(6));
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

    /** A gateway that cannot be simulated is commented out as a whole, so that the file serves as it is. */
    private static String section(Provider<?> provider) {
        List<Setting> settings = provider.describeSettings();
        String lines = settings.isEmpty()
                ? "  # # This plugin does not describe its settings: see its documentation.\n"
                : settings.stream()
                        .map(setting -> "  # " + line(provider.id(), setting) + "\n")
                        .collect(Collectors.joining());
        return provider.simulator().isPresent()
                ? provider.id() + ":\n  simulate: true\n" + lines
                : "# " + provider.id() + ":\n" + lines.replaceAll("(?m)^  # ", "#   ");
    }

    /** One that may be left out stays a comment when the others are uncommented. */
    private static String line(String provider, Setting setting) {
        String value = setting.kind() == Setting.Kind.SECTION
                ? "{NAME: VALUE}"
                : '"'
                        + requireNonNullElse(
                                setting.defaultValue(),
                                "${" + (provider + "_" + setting.name()).toUpperCase(Locale.ROOT) + "}")
                        + '"';
        return "%-52s # %s"
                .formatted(
                        (setting.required() || setting.defaultValue() != null ? "" : "# ") + setting.name() + ": "
                                + value,
                        help(setting));
    }

    /** On one line, with the choices and whether it may be left out. */
    public static String help(Setting setting) {
        return (setting.required()
                        ? ""
                        : setting.defaultValue() == null ? "Optional. " : "Default: " + setting.defaultValue() + ". ")
                + setting.help().strip().replaceAll("\\s+", " ")
                + (setting.choices().isEmpty() ? "" : " One of " + String.join(", ", setting.choices()) + ".");
    }

    public static String newApiKey(boolean live) {
        return (live ? "wasl_live_" : "wasl_test_") + HexFormat.of().formatHex(randomBytes(24));
    }

    public static String newEndpointSecret() {
        return EndpointConfig.SECRET_PREFIX + Base64.getEncoder().encodeToString(randomBytes(24));
    }

    public static String newSecretsKey() {
        return Base64.getEncoder().encodeToString(randomBytes(SecretsKey.BYTES));
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
