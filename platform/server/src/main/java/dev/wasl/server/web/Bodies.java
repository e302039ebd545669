package dev.wasl.server.web;

import io.javalin.http.Context;
import java.io.IOException;

public final class Bodies {
    private Bodies() {}

    /** The exact bytes. It stops reading at the limit, whether or not a length was declared. */
    public static byte[] read(Context http, int limit) {
        long declared = http.req().getContentLengthLong();
        try {
            if (declared <= limit) {
                byte[] body = http.req().getInputStream().readNBytes(declared < 0 ? limit + 1 : (int) declared);
                if (body.length <= limit) {
                    return body;
                }
            }
        } catch (IOException e) {
            throw new Problem(400, "malformed", "the body did not arrive whole");
        }
        throw new Problem(413, "too_large", "the body is over " + limit + " bytes");
    }
}
