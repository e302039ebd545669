package dev.wasl.server.web;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** A request's body, which has arrived whole before any route runs. */
public final class Bodies {
    public static final int MAX_BYTES = 1 << 20;
    /** For a form with a file, posted to the console. */
    public static final int MAX_UPLOAD_BYTES = 32 << 20;

    static final String ATTRIBUTE = Bodies.class.getName();

    private static final Pattern STREAMED = Pattern.compile(
            "(/v1/(bank-)?statements|/console/m/[^/]+/((reconciliation|payouts)/upload|settings/logo))/?");

    private Bodies() {}

    /** These routes check who is sending before they read anything, and then copy the body to disk as it arrives. */
    static boolean isStreamed(String path) {
        return STREAMED.matcher(path).matches();
    }

    /** The exact bytes, not a copy. */
    public static byte[] read(Context http, int limit) {
        return within(limit, http.attribute(ATTRIBUTE));
    }

    public static byte[] read(Request request) {
        return within(MAX_BYTES, (byte[]) request.getAttribute(ATTRIBUTE));
    }

    /** Copies the files of a multipart form to disk, where Javalin finds them. It blocks while they arrive. */
    public static void receiveUpload(Context http) {
        requireAtMost(MAX_UPLOAD_BYTES, http.req().getContentLengthLong());
        if (http.isMultipart()) {
            http.attribute(
                    ServletContextRequest.MULTIPART_CONFIG_ELEMENT,
                    new MultipartConfigElement(
                            System.getProperty("java.io.tmpdir"), MAX_UPLOAD_BYTES, MAX_UPLOAD_BYTES, 64 << 10));
            try {
                http.req().getParts();
            } catch (IOException | ServletException e) {
                throw new Problem(400, "malformed", "the form did not arrive whole, or is too large");
            }
        }
    }

    private static byte[] within(int limit, byte @Nullable [] arrived) {
        byte[] body = requireNonNullElse(arrived, new byte[0]);
        requireAtMost(limit, body.length);
        return body;
    }

    static void requireAtMost(int limit, long length) {
        if (length > limit) {
            throw new Problem(413, "too_large", "the body is over " + limit + " bytes");
        }
    }
}
