package dev.wasl.server.web;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;

/** A request's body, which has arrived whole before any route runs. */
public final class Bodies {
    public static final int LARGEST = 1 << 20;
    /** For a form with a file, posted to the console. */
    public static final int LARGEST_UPLOAD = 32 << 20;

    static final String ATTRIBUTE = Bodies.class.getName();

    private Bodies() {}

    /** The exact bytes, not a copy. */
    public static byte[] read(Context http, int limit) {
        byte[] body = requireNonNullElse(http.attribute(ATTRIBUTE), new byte[0]);
        if (body.length > limit) {
            throw tooLarge(limit);
        }
        return body;
    }

    static Problem tooLarge(int limit) {
        return new Problem(413, "too_large", "the body is over " + limit + " bytes");
    }
}
