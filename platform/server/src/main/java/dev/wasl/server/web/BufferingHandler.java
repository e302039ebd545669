package dev.wasl.server.web;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Reads a whole body into memory, holding no thread while it waits, and then calls the next handler. A body counts
 * against a budget until its answer is sent. Small and large bodies have a budget each, so that large ones cannot crowd
 * out the usual notice.
 *
 * <p>Jetty's EagerContentHandler has no limit across requests. Its QoSHandler counts requests and not bytes, so a few
 * clients that declare a body and send nothing would take every permit.
 */
final class BufferingHandler extends Handler.Wrapper {
    private static final int MIB = 1 << 20;
    private static final int MAX_SMALL_BYTES = 64 << 10;

    private record Budget(int bytes, Semaphore free) {
        static Budget of(long wanted, int min) {
            int bytes = (int) Math.max(min, Math.min(wanted, 64 * MIB));
            return new Budget(bytes, new Semaphore(bytes));
        }

        boolean isLow() {
            return free.availablePermits() < bytes / 2;
        }
    }

    private final Budget small;
    private final Budget large;
    private final Duration timeout;
    private final Set<EndPoint> unfinished = ConcurrentHashMap.newKeySet();

    BufferingHandler(long heapBytes, Duration timeout) {
        this.timeout = timeout;
        small = Budget.of(heapBytes / 16, MIB);
        // JSON can take thirty times its size once parsed, and some signatures are inside it.
        large = Budget.of(heapBytes / 128, 2 * MIB);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        boolean hasBody = request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
        if (!hasBody || Bodies.isStreamed(request.getHttpURI().getPath())) {
            return super.handle(request, response, callback);
        }
        new BufferedRequest(request, response, callback).run();
        return true;
    }

    boolean isLowOnMemory() {
        return small.isLow() || large.isLow();
    }

    /** Whether this client's unfinished body holds memory that others need. */
    boolean holdsScarceMemory(EndPoint client) {
        return isLowOnMemory() && unfinished.contains(client);
    }

    private final class BufferedRequest extends Request.Wrapper implements Runnable {
        private final EndPoint client = getConnectionMetaData().getConnection().getEndPoint();
        private final Budget budget = getLength() > 0 && getLength() <= MAX_SMALL_BYTES ? small : large;
        private final Response response;
        private final Callback done;
        private byte[] body = new byte[0];
        private int size;
        private boolean consumed;

        BufferedRequest(Request request, Response response, Callback callback) {
            super(request);
            this.response = response;
            this.done = Callback.from(this::release, callback);
        }

        /** Jetty runs it again whenever there is more to read. */
        @Override
        public void run() {
            try {
                if (readAvailable() && !getHandler().handle(this, response, done)) {
                    Response.writeError(this, response, done, 404);
                }
            } catch (Problem refusal) {
                Response.writeError(getWrapped(), response, done, refusal.status(), refusal.getMessage());
            } catch (Throwable e) {
                done.failed(e);
            }
        }

        /** Returns true once the body is whole. */
        private boolean readAvailable() {
            Bodies.requireAtMost(Bodies.MAX_BYTES, getLength());
            for (Content.Chunk chunk = super.read(); chunk != null; chunk = super.read()) {
                try {
                    append(chunk);
                } finally {
                    chunk.release();
                }
                if (chunk.isLast()) {
                    if (unfinished.remove(client)) {
                        client.setIdleTimeout(
                                getConnectionMetaData().getConnector().getIdleTimeout());
                    }
                    body = size == body.length ? body : Arrays.copyOf(body, size);
                    setAttribute(Bodies.ATTRIBUTE, body);
                    return true;
                }
            }
            // The timeout is for the whole body, so that a trickle cannot renew it.
            long millisLeft =
                    timeout.minusNanos(System.nanoTime() - getHeadersNanoTime()).toMillis();
            if (millisLeft <= 0) {
                throw timedOut();
            }
            unfinished.add(client);
            client.setIdleTimeout(millisLeft);
            super.demand(this);
            return false;
        }

        private void append(Content.Chunk chunk) {
            if (Content.Chunk.isFailure(chunk)) {
                throw chunk.getFailure() instanceof TimeoutException
                        ? timedOut()
                        : new Problem(400, "malformed", "the body did not arrive whole");
            }
            int more = chunk.remaining();
            Bodies.requireAtMost(Bodies.MAX_BYTES, size + more);
            if (!budget.free().tryAcquire(more)) {
                throw new Problem(503, "overloaded", "too many bodies are waiting; try again");
            }
            size += more;
            if (size > body.length) {
                // It grows with what has come, since declaring a length costs the sender nothing.
                body = Arrays.copyOf(body, (int) Math.min(2L * size, getLength() < 0 ? Bodies.MAX_BYTES : getLength()));
            }
            chunk.getByteBuffer().get(body, size - more, more);
        }

        private Problem timedOut() {
            return new Problem(408, "timeout", "the body did not arrive within " + timeout.toSeconds() + " s");
        }

        private void release() {
            unfinished.remove(client);
            budget.free().release(size);
        }

        @Override
        public Content.Chunk read() {
            Content.Chunk chunk = consumed ? Content.Chunk.EOF : Content.Chunk.from(ByteBuffer.wrap(body), true);
            consumed = true;
            return chunk;
        }
    }
}
