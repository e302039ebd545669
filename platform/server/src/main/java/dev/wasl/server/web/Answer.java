package dev.wasl.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.text.Codec;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A whole answer, for the handlers that stand ahead of the routes. */
public record Answer(int status, String contentType, ByteBuffer body) {
    public static Answer json(Object body) {
        return new Answer(200, "application/json", ByteBuffer.wrap(Codec.show(body)));
    }

    public static Answer text(String body) {
        return new Answer(200, "text/plain; charset=utf-8", ByteBuffer.wrap(body.getBytes(UTF_8)));
    }

    public static Answer of(Problem problem) {
        return new Answer(
                problem.status(), Problems.CONTENT_TYPE, ByteBuffer.wrap(Codec.show(Problems.body(problem, null))));
    }

    /** It never blocks, so any thread may call it. */
    public void send(Response response, Callback callback) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        if (status == 503) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, Problems.RETRY_AFTER);
        }
        response.write(true, body, callback);
    }
}
