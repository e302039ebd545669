package dev.wasl.spi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One account's section of the configuration. It notes what was read, so the host knows the secrets and the typos. */
public final class Settings {
    private final Map<String, ?> values;
    private final boolean live;
    private final Set<String> read = new HashSet<>();
    private final List<Secret> secrets = new ArrayList<>();
    private final List<Secret> signingSecrets = new ArrayList<>();

    /** Each value is a scalar, a list of scalars, or a map from names to scalars. */
    public Settings(Map<String, ?> values, boolean live) {
        this.values = new LinkedHashMap<>(values);
        this.live = live;
    }

    /** Whether the merchant takes real money. */
    public boolean live() {
        return live;
    }

    public String text(String key) {
        return scalar(key, required(key));
    }

    public Optional<String> optionalText(String key) {
        return optional(key).map(value -> scalar(key, value));
    }

    /** A single value as it is described: its default if it is absent, and checked against its kind and choices. */
    public String text(Setting setting) {
        String key = setting.name();
        if (setting.secret()) {
            throw new IllegalArgumentException(key + " must be read as a secret, so that the host masks it");
        }
        String fallback = setting.defaultValue();
        String value = fallback == null ? text(key) : optionalText(key).orElse(fallback);
        if (setting.kind() == Setting.Kind.CHOICE && !setting.choices().contains(value)) {
            throw new InvalidField(key, "must be one of " + String.join(", ", setting.choices()));
        }
        if (setting.kind() == Setting.Kind.NUMBER && !value.matches("\\d{1,18}")) {
            throw new InvalidField(key, "must be a whole number");
        }
        return value;
    }

    /** A list of values, or one text with commas between them, as a form or an environment variable gives it. */
    public List<String> list(String key) {
        Object value = required(key);
        List<?> listed = value instanceof List<?> list
                ? list
                : List.of(scalar(key, value).split(",", -1));
        if (listed.isEmpty()) {
            throw new InvalidField(key, "must not be empty");
        }
        return listed.stream().map(each -> scalar(key, each).strip()).toList();
    }

    /** A section of names and values, in the order written. */
    public Map<String, String> section(String key) {
        if (!(required(key) instanceof Map<?, ?> section) || section.isEmpty()) {
            throw new InvalidField(key, "must hold at least one name and value");
        }
        Map<String, String> entries = new LinkedHashMap<>();
        section.forEach((name, value) -> entries.put(name.toString(), scalar(key, value)));
        return Collections.unmodifiableMap(entries);
    }

    /** A credential. The host masks it in all that it stores or logs. */
    public Secret secret(String key) {
        Secret secret = new Secret(text(key));
        secrets.add(secret);
        return secret;
    }

    public Optional<Secret> optionalSecret(String key) {
        return optional(key).map(present -> secret(key));
    }

    /** The secret that signs notices, or several while it is rotated. Any verifies; use the first for requests. */
    public List<Secret> signingSecrets(String key) {
        Object value = required(key);
        List<?> listed = value instanceof List<?> list ? list : List.of(value);
        if (listed.isEmpty()) {
            throw new InvalidField(key, "must not be empty");
        }
        List<Secret> keys =
                listed.stream().map(each -> new Secret(scalar(key, each))).toList();
        secrets.addAll(keys);
        signingSecrets.addAll(keys);
        return keys;
    }

    /** The account's {@code base_url}, which replaces every host, or else the given one. No slash ends it. */
    public String baseUrl(String usual) {
        String url = optionalText("base_url").orElse(usual);
        if (!url.matches("https?://[^\\s/?#@]+(/[^\\s?#]*)?")) {
            throw new InvalidField("base_url", "must be an http or https URL with no query");
        }
        return url.replaceAll("/+$", "");
    }

    /** For the host: what the plugin read, once it has finished. */
    public Usage usage() {
        List<String> unknown =
                values.keySet().stream().filter(key -> !read.contains(key)).toList();
        return new Usage(List.copyOf(secrets), List.copyOf(signingSecrets), unknown);
    }

    /** For the conformance suite: every key that the plugin asked for, whether or not it had a value. */
    public Set<String> keysRead() {
        return Set.copyOf(read);
    }

    public record Usage(List<Secret> secrets, List<Secret> signingSecrets, List<String> unknownKeys) {}

    private Optional<Object> optional(String key) {
        read.add(key);
        return Optional.ofNullable(values.get(key));
    }

    private Object required(String key) {
        return optional(key).orElseThrow(() -> new InvalidField(key, "is required"));
    }

    private static String scalar(String key, @Nullable Object value) {
        if (value instanceof Map || value instanceof List) {
            throw new InvalidField(key, "must be a single value");
        }
        if (value == null || value.toString().isBlank()) {
            throw new InvalidField(key, "must not be empty");
        }
        return value.toString();
    }
}
