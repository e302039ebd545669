package dev.wasl.server.console.desk;

import dev.wasl.server.web.Bodies;
import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;

public final class Uploads {
    public static final int LARGEST_MEGABYTES = Bodies.LARGEST_UPLOAD >> 20;

    private Uploads() {}

    /** Before the form is read. A file stays in memory, since a statement holds customers' data. */
    static void limit(Context http) {

        http.attribute(
                "org.eclipse.jetty.multipartConfig",
                new MultipartConfigElement("", Bodies.LARGEST_UPLOAD, Bodies.LARGEST_UPLOAD, Bodies.LARGEST_UPLOAD));
    }
}
