package dev.wasl.server.config;

import dev.wasl.spi.Secret;
import java.util.Optional;

/** How to reach a PostgreSQL database. */
public record DatabaseAddress(String url, Optional<String> user, Optional<Secret> password) {
    static DatabaseAddress read(Value value) {
        Keys keys = value.only("url", "user", "password");
        Optional<String> user = keys.optional("user", Value::text);
        Optional<Secret> password =
                keys.optional("password").filter(given -> !given.isBlank()).map(Value::secret);
        String url = keys.required("url")
                .matching(
                        "jdbc:postgresql://[^/@?\\s]+/[^/?\\s]*(\\?\\S*)?",
                        "must look like jdbc:postgresql://host:5432/name, with user and password as keys of their own");
        return new DatabaseAddress(url, user, password);
    }

    /** Leaves out the query, which may carry a password. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "");
    }
}
