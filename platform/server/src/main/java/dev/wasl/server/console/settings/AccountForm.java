package dev.wasl.server.console.settings;

import dev.wasl.core.support.TypedText;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.page.Messages;
import dev.wasl.server.plugin.Registry;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The form of an account at a gateway, made from its plugin's description.
 *
 * @param saved the account's settings with its secrets masked, or none for a new account
 */
public record AccountForm(Registry.Entry plugin, List<Setting> fields, Map<String, Object> saved) {
    public static String inputOf(Setting field) {
        return "setting." + field.name();
    }

    /** As gateways' dashboards write it, which is in English. */
    public static String labelOf(Setting field) {
        return StringUtils.capitalize(Stream.of(field.name().split("_", -1))
                .map(word ->
                        Set.of("api", "ca", "hmac", "id", "mac", "tls", "url").contains(word)
                                ? word.toUpperCase(Locale.ROOT)
                                : word)
                .collect(Collectors.joining(" ")));
    }

    /** Plugins describe themselves in English. The bundled ones' help is translated. */
    public String helpOf(Setting field, Messages messages) {
        Messages translations = new Messages("setting_help", messages.language());
        String key = plugin.id() + "." + field.name();
        return translations.has(key) ? translations.get(key) : field.help();
    }

    /** A box of one line would lose the line breaks of a certificate or a private key. */
    public static boolean hasLines(Setting field) {
        return field.kind() == Setting.Kind.SECTION || field.help().contains("PEM");
    }

    /** Whether its box must not be left empty. */
    public boolean needs(Setting field) {
        return field.required() && !(field.secret() && isSaved(field));
    }

    public boolean simulates() {
        return String.valueOf(saved.get("simulate")).equals("true");
    }

    public boolean isSaved(Setting field) {
        return saved.containsKey(field.name());
    }

    /** Whether it has a list of secrets, as while one is rotated. */
    public boolean hasSeveral(Setting field) {
        return saved.get(field.name()) instanceof List<?> secrets && secrets.size() > 1;
    }

    /** What the box of a field that is no secret starts with. A section has a line for each name. */
    public String textOf(Setting field) {
        Object value = saved.get(field.name());
        return value instanceof Map<?, ?> section
                ? section.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue())
                        .collect(Collectors.joining("\n"))
                : value instanceof List<?> list
                        ? StringUtils.join(list, ", ")
                        : Objects.toString(value, Objects.toString(field.defaultValue(), ""));
    }

    /** Keys that the form does not show, such as a rate limit that was set through the API, stay as they are. */
    Map<String, Object> read(ConsoleRequest request) {
        Map<String, Object> settings = new LinkedHashMap<>(saved);
        settings.compute(
                "display_name",
                (key, old) -> StringUtils.defaultIfEmpty(TypedText.withoutMarks(request.text(key)), null));
        boolean simulate = request.given("simulate").isPresent();
        settings.compute("simulate", (key, old) -> simulate ? true : null);
        if (!simulate) {
            fields.forEach(field -> settings.compute(
                    field.name(),
                    (key, old) -> field.secret() ? secret(request, field, old) : plain(request, field, old)));
        }
        return settings;
    }

    /** An empty box keeps what is saved. The tick keeps an earlier signing secret beside a new one, or else drops one. */
    private static @Nullable Object secret(ConsoleRequest request, Setting field, @Nullable Object old) {
        String typed = typed(request, field);
        if (!typed.isEmpty()) {
            return old != null && request.given("keep." + field.name()).isPresent()
                    ? List.of(typed, Secret.MASK)
                    : typed;
        } else if (request.given("drop." + field.name()).isPresent()) {
            return old instanceof List<?> several && several.size() > 1 ? List.of(Secret.MASK) : null;
        }
        return old;
    }

    private @Nullable Object plain(ConsoleRequest request, Setting field, @Nullable Object old) {
        String typed = typed(request, field);
        if (typed.equals(textOf(field).strip())) {
            return old;
        } else if (typed.isBlank()) {
            return null;
        }
        return switch (field.kind()) {
            case SECTION -> section(field, typed);
            case NUMBER -> TypedText.compact(typed);
            case TEXT, CHOICE, SECRET, SIGNING_SECRETS -> typed;
        };
    }

    private static String typed(ConsoleRequest request, Setting field) {
        return request.longText(inputOf(field))
                .lines()
                .map(TypedText::trimmed)
                .collect(Collectors.joining("\n"))
                .strip();
    }

    private static Map<String, String> section(Setting field, String typed) {
        Map<String, String> section = new LinkedHashMap<>();
        for (String line : typed.lines().filter(line -> !line.isBlank()).toList()) {
            String[] parts = line.split("[:=]", 2);
            if (parts.length < 2 || section.put(TypedText.trimmed(parts[0]), TypedText.trimmed(parts[1])) != null) {
                throw new InvalidField(
                        field.name(), "must have a different name on each line, then a colon and its value");
            }
        }
        return section;
    }
}
