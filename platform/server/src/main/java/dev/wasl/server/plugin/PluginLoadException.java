package dev.wasl.server.plugin;

/** Why a jar cannot serve. It has no cause, which would keep the jar's classes in memory. */
final class PluginLoadException extends RuntimeException {
    PluginLoadException(String reason) {
        super(reason.replaceAll("\\s+", " "));
    }
}
