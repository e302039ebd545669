package dev.wasl.server.config;

/** A fault in the configuration. The message is one line, fit to show, and holds no secret. */
public class ConfigError extends RuntimeException {
    public ConfigError(String message) {
        super(message);
    }
}
