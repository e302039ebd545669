package dev.wasl.server.database;

/** The database cannot be started or reached. The message is one line, fit to show, and holds no secret. */
public final class DatabaseUnavailable extends RuntimeException {
    DatabaseUnavailable(String message) {
        super(message.strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
