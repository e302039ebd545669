package dev.wasl.server.console.desk;

import dev.wasl.server.web.Problem;
import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;

public final class Uploads {
    public static final int LARGEST_MEGABYTES = 32;

    private static final int LARGEST = LARGEST_MEGABYTES << 20;

    private Uploads() {}

    /** Before the form is read. A file stays in memory, since a statement holds customers' data. */
    static void limit(Context http) {
        if (http.req().getContentLengthLong() > LARGEST) {
            throw new Problem(413, "too_large", "the limit is " + LARGEST_MEGABYTES + " MiB");
        }
        http.attribute("org.eclipse.jetty.multipartConfig", new MultipartConfigElement("", LARGEST, LARGEST, LARGEST));
    }
}
