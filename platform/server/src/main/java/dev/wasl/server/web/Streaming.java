package dev.wasl.server.web;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jooq.exception.DataAccessException;

/** Sends an answer that may be too large to hold. Refuse the request, and set the headers, before this. */
public final class Streaming {
    /** It must not close the stream when it fails, since that would end the answer as if it were whole. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private Streaming() {}

    /** Makes the answer a file to save. The name must be plain ASCII. */
    public static void attach(Context http, String fileName, String type) {
        http.contentType(type)
                .header("Content-Disposition", "attachment; filename=\"" + fileName + "\"")
                .header("X-Content-Type-Options", "nosniff");
    }

    /** If the body fails, the connection is cut, so that the client cannot take a part for the whole. */
    public static void send(Context http, Body body) {
        try {
            body.writeTo(http.outputStream());
        } catch (IOException | RuntimeException failure) {
            abort(http);
            log(failure, http);
        }
    }

    /** Cuts the connection of an answer that has begun and cannot be finished. */
    static void abort(Context http) {
        ServletContextRequest.getServletContextRequest(http.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint()
                .close();
    }

    /** Templates and JSON wrap what went wrong. A client that has left is no fault of Wasl's. */
    private static void log(Throwable failure, Context http) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof DataAccessException)) {
            cause = cause.getCause();
        }
        if (!(cause instanceof IOException || cause instanceof TimeoutException)) {
            Problems.of(cause, http);
        }
    }
}
