package dev.wasl.server.web;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.StreamedPage;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Answers a request once something has been committed. */
public final class Replies {
    /** A thread that waits answers sooner than a callback, but health checks and reads must always find one free. */
    private final Semaphore mayWait = new Semaphore(WebServer.THREADS * 3 / 5);

    private final ExecutorService later = Executors.newFixedThreadPool(4, DaemonThreads.named("wasl-reply"));

    /** For a wait as short as a commit. */
    public <T> void soon(Context http, CompletableFuture<T> result, Consumer<T> reply) {
        if (!mayWait.tryAcquire()) {
            eventually(http, result, reply);
            return;
        }
        try {
            reply.accept(Batcher.await(result));
        } finally {
            mayWait.release();
        }
    }

    /** Holds no thread while it waits. Neither the reply nor the error runs on the thread that completes the result. */
    public <T> void eventually(Context http, CompletableFuture<T> result, Consumer<T> reply) {
        http.future(
                () -> result.whenCompleteAsync((value, failure) -> {}, later).thenAccept(reply));
    }

    public static void json(Context http, int status, Object body) {
        if (body instanceof StreamedPage) {
            try {
                Codec.show(
                        body,
                        http.status(status).contentType("application/json").outputStream());
            } catch (IOException clientLeft) {
                Streaming.abort(http);
            }
        } else {
            jsonBytes(http, status, Codec.show(body));
        }
    }

    public static void jsonBytes(Context http, int status, byte[] body) {
        new BufferedResponse(status, BufferedResponse.JSON, body).send(http);
    }
}
