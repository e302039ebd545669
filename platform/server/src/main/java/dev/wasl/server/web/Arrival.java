package dev.wasl.server.web;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Gathers one request's body without holding a thread, then stands in for the request and gives the body at once. */
final class Arrival extends Request.Wrapper implements Runnable {
    private final Response response;
    private final Callback done;
    private final Allowance allowance;
    private final Handler next;
    private byte[] body = new byte[0];
    private int size;
    private boolean waited;
    private boolean given;

    Arrival(Request request, Response response, Callback callback, Allowance allowance, Handler next) {
        super(request);
        this.response = response;
        this.done = Callback.from(() -> allowance.giveBack(size), callback);
        this.allowance = allowance;
        this.next = next;
    }

    /** Takes what has arrived. Jetty runs it again when there is more. */
    @Override
    public void run() {
        try {
            if (gather() && !next.handle(this, response, done)) {
                Response.writeError(this, response, done, 404);
            }
        } catch (Problem refusal) {
            Response.writeError(getWrapped(), response, done, refusal.status(), refusal.getMessage());
        } catch (Throwable e) {
            done.failed(e);
        }
    }

    private boolean gather() {
        requireWithinLimit(getLength());
        for (Content.Chunk chunk = super.read(); chunk != null; chunk = super.read()) {
            try {
                take(chunk);
            } finally {
                chunk.release();
            }
            if (chunk.isLast()) {
                if (waited) {
                    connection()
                            .setIdleTimeout(
                                    getConnectionMetaData().getConnector().getIdleTimeout());
                }
                body = size == body.length ? body : Arrays.copyOf(body, size);
                setAttribute(Bodies.ATTRIBUTE, body);
                return true;
            }
        }
        // The time is for the whole body, so that a trickle cannot renew it.
        Duration left = allowance.patience().minusNanos(System.nanoTime() - getHeadersNanoTime());
        if (left.toMillis() <= 0) {
            throw late();
        }
        waited = true;
        connection().setIdleTimeout(left.toMillis());
        super.demand(this);
        return false;
    }

    private void take(Content.Chunk chunk) {
        if (Content.Chunk.isFailure(chunk)) {
            throw chunk.getFailure() instanceof TimeoutException
                    ? late()
                    : new Problem(400, "malformed", "the body did not arrive whole");
        }
        int more = chunk.remaining();
        requireWithinLimit(size + more);
        if (!allowance.tryTake(more)) {
            throw new Problem(503, "overloaded", "too many bodies are waiting; try again");
        }
        size += more;
        if (size > body.length) {
            // By what has come, not by what was declared, which costs its sender nothing.
            body = Arrays.copyOf(body, (int) Math.min(2L * size, getLength() < 0 ? allowance.largest() : getLength()));
        }
        chunk.getByteBuffer().get(body, size - more, more);
    }

    private void requireWithinLimit(long length) {
        if (length > allowance.largest()) {
            throw Bodies.tooLarge(allowance.largest());
        }
    }

    private Problem late() {
        return new Problem(
                408,
                "timeout",
                "the body did not arrive within " + allowance.patience().toSeconds() + " s");
    }

    private EndPoint connection() {
        return getConnectionMetaData().getConnection().getEndPoint();
    }

    @Override
    public Content.Chunk read() {
        Content.Chunk chunk = given ? Content.Chunk.EOF : Content.Chunk.from(ByteBuffer.wrap(body), true);
        given = true;
        return chunk;
    }
}
