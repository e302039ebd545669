package dev.wasl.core.gateways;

import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;

/**
 * The memory that all gateways' answers may take together, while they are read and once they are parsed. An answer of a
 * usual size needs none of it, so one gateway's huge answers cannot hold up another's usual ones.
 */
public final class AnswerBudget {
    private static final int FREE_TO_READ = 64 << 10;
    private static final int FREE_TO_PARSE = 256 << 10;
    /** For its copies as text, masked and stored. */
    private static final int COST_PER_BYTE = 12;
    /** For each node of a JSON tree, which is how an answer can take thirty times its size. */
    private static final int COST_PER_NODE = 128;

    private static final Duration PARSE_TIMEOUT = Duration.ofSeconds(5);

    /** A client that counts an answer's bytes as they arrive. */
    public interface MeteredHttp extends Http {
        /** @param mayRead is given the size of each piece, and ends the answer by returning false */
        Response send(Request request, IntPredicate mayRead);
    }

    private final Semaphore reading;
    private final Semaphore parsing;
    private final int maxParsed;

    public AnswerBudget(long heap) {
        maxParsed = (int) Math.min(heap / 4, 1 << 30);
        parsing = new Semaphore(maxParsed);
        reading = new Semaphore(maxParsed / 4);
    }

    public Share share() {
        return new Share();
    }

    /** What one call to a plugin holds, until it is done with its answers. */
    public final class Share implements AutoCloseable {
        private final Held read = new Held(reading, FREE_TO_READ);
        private final Held parsed = new Held(parsing, FREE_TO_PARSE);

        /** Reading never waits for room, since answers that are half read would wait for each other. */
        public Http.Response send(Http http, Http.Request request) {
            Http.Response response = http instanceof MeteredHttp metered
                    ? metered.send(request, bytes -> read.take(bytes, Duration.ZERO))
                    : http.send(request);
            long cost = costOf(response.body());
            if (cost > maxParsed || !parsed.take((int) cost, PARSE_TIMEOUT)) {
                throw new Http.NoAnswer(
                        "there is no memory for an answer of " + response.body().length + " bytes", true);
            }
            return response;
        }

        @Override
        public void close() {
            read.release();
            parsed.release();
        }
    }

    private static long costOf(byte[] body) {
        long cost = (long) body.length * COST_PER_BYTE;
        for (byte each : body) {
            cost += each == '{' || each == '[' || each == ',' || each == ':' ? COST_PER_NODE : 0;
        }
        return cost;
    }

    private static final class Held {
        private final Semaphore pool;
        private int free;
        private int taken;
        private boolean released;

        Held(Semaphore pool, int free) {
            this.pool = pool;
            this.free = free;
        }

        /** A plugin that was given up on may still be reading, and gets no more. */
        synchronized boolean take(int bytes, Duration timeout) {
            int needed = Math.max(0, bytes - free);
            try {
                if (released || (needed > 0 && !pool.tryAcquire(needed, timeout.toNanos(), TimeUnit.NANOSECONDS))) {
                    return false;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
            free -= bytes - needed;
            taken += needed;
            return true;
        }

        synchronized void release() {
            released = true;
            pool.release(taken);
            taken = 0;
        }
    }
}
