package dev.wasl.server.plugin;

/** Why a jar cannot serve. It has no cause, which would keep the jar's classes in memory. */
final class PluginLoadException extends Exception {
    private final String reason;

    PluginLoadException(String reason) {
        super(reason);
        this.reason = reason.replaceAll("\\s+", " ");
    }

    String reason() {
        return reason;
    }
}
