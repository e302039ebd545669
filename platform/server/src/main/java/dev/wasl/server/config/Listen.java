package dev.wasl.server.config;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address to bind. Port 0 takes any free one. An IPv6 host has no brackets. */
public record Listen(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:([\\w.-]+)|\\[([0-9a-fA-F:.]+)]):(\\d{1,5})");

    static Listen read(Value value) {
        Matcher parts = FORM.matcher(value.text());
        if (!parts.matches() || Integer.parseInt(parts.group(3)) > 65_535) {
            throw value.error("must be a host and a port, such as 127.0.0.1:8080");
        }
        return new Listen(requireNonNullElse(parts.group(1), parts.group(2)), Integer.parseInt(parts.group(3)));
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
