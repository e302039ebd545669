package dev.wasl.server.web;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** A request's body, which has arrived whole before any route runs. */
public final class Bodies {
    public static final int LARGEST = 1 << 20;
    /** For a form with a file, posted to the console. */
    public static final int LARGEST_UPLOAD = 32 << 20;

    static final String ATTRIBUTE = Bodies.class.getName();

    private Bodies() {}

    /** The exact bytes, not a copy. */
    public static byte[] read(Context http, int limit) {
        return within(limit, http.attribute(ATTRIBUTE));
    }

    public static byte[] read(Request request) {
        return within(LARGEST, (byte[]) request.getAttribute(ATTRIBUTE));
    }

    private static byte[] within(int limit, byte @Nullable [] arrived) {
        byte[] body = requireNonNullElse(arrived, new byte[0]);
        if (body.length > limit) {
            throw tooLarge(limit);
        }
        return body;
    }

    static Problem tooLarge(int limit) {
        return new Problem(413, "too_large", "the body is over " + limit + " bytes");
    }
}
