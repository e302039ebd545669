package dev.wasl.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Codec;
import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jooq.JSON;

/** A response that is held in memory, which a route or a Jetty handler can send. Every 503 gets its {@code Retry-After} here. */
@SuppressWarnings("ArrayRecordComponent") // It is sent once and never compared.
public record BufferedResponse(int status, String contentType, byte[] body) {
    static final String JSON = "application/json";

    public static BufferedResponse json(Object body) {
        return new BufferedResponse(200, JSON, Codec.show(body));
    }

    public static BufferedResponse text(String body) {
        return new BufferedResponse(200, "text/plain; charset=utf-8", body.getBytes(UTF_8));
    }

    public static BufferedResponse of(Problem problem) {
        return new BufferedResponse(problem.status(), "application/problem+json", Codec.show(problem.body()));
    }

    public void send(Context http) {
        setHeaders(http::header);
        http.status(status).result(body);
    }

    /** It never blocks, so any thread may call it. */
    public void send(Response response, Callback callback) {
        setHeaders(response.getHeaders()::put);
        response.setStatus(status);
        response.write(true, ByteBuffer.wrap(body), callback);
    }

    private void setHeaders(BiConsumer<String, String> header) {
        header.accept("Content-Type", contentType);
        if (status == 503) {
            header.accept("Retry-After", "2");
        }
    }
}
