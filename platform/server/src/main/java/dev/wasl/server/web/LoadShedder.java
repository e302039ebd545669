package dev.wasl.server.web;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Answers 503 while requests wait too long for a thread, which it measures with a task of its own in the same queue.
 * Jetty's QoSHandler would count long polls and slow readers, which hold no thread, against its limit.
 */
final class LoadShedder extends Handler.Wrapper {
    static final Duration MAX_QUEUE_TIME = Duration.ofSeconds(3);
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(100);
    private static final Set<String> NEVER_SHED = Set.of("/healthz", "/metrics");

    private final Executor threads;
    private final LongSupplier nanos;
    private volatile boolean queued;
    private volatile long queuedAt;

    LoadShedder(Executor threads, LongSupplier nanos, Handler next) {
        super(next);
        this.threads = threads;
        this.nanos = nanos;
        this.queuedAt = nanos.getAsLong() - PROBE_INTERVAL.toNanos();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        if (isOverloaded() && !NEVER_SHED.contains(request.getHttpURI().getPath())) {
            Response.writeError(request, response, callback, 503, "too many requests are waiting; try again");
            return true;
        }
        return super.handle(request, response, callback);
    }

    private boolean isOverloaded() {
        long now = nanos.getAsLong();
        if (queued) {
            return now - queuedAt > MAX_QUEUE_TIME.toNanos();
        }
        if (now - queuedAt >= PROBE_INTERVAL.toNanos()) {
            queuedAt = now;
            queued = true;
            threads.execute(() -> queued = false);
        }
        return false;
    }
}
