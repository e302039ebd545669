package dev.wasl.server.web;

import io.javalin.http.Context;
import java.util.Optional;

/** The credential in {@code Authorization: Bearer}. */
public final class Bearer {
    private static final String SCHEME = "Bearer ";

    private Bearer() {}

    public static Optional<String> of(Context http) {
        return Optional.ofNullable(http.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(header -> header.substring(SCHEME.length()).strip());
    }

    public static Problem challenge(Context http, String detail) {
        http.header("WWW-Authenticate", "Bearer");
        return new Problem(401, "unauthorized", detail);
    }
}
