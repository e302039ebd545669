package dev.wasl.bench.load;

import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Sends prepared requests to a port on loopback, each once, from the calling thread. */
public final class Load {
    private static final int OPEN_LOOP_CONNECTIONS = 256;
    private static final long SILENCE_LIMIT = TimeUnit.SECONDS.toNanos(60);

    private static final class Caller {
        final SocketChannel channel;
        final Wire wire;
        long since;
        boolean waiting;
        boolean followingUp;

        Caller(SocketChannel channel) throws IOException {
            this.channel = channel;
            this.wire = new Wire(channel);
        }
    }

    private final int port;
    private final Selector selector;
    private final Deque<Caller> idle = new ArrayDeque<>();
    private final Map<Integer, Long> statuses = new TreeMap<>();
    private final Histogram latencies = new Histogram(3);
    private @Nullable UnaryOperator<byte[]> followUp;
    private long lastAnswer;
    private int ended;

    private Load(int port, Selector selector) {
        this.port = port;
        this.selector = selector;
    }

    /**
     * Where to send.
     *
     * @param followUp makes a second request from the body of a 2xx answer. Latency is the first's, and the status the second's
     */
    public record Target(int port, @Nullable UnaryOperator<byte[]> followUp) {
        /** Each connection sends its next request when the last is answered. */
        public Round closed(int connections, List<byte[]> requests) {
            return run(this, connections, 0, requests);
        }

        /** Requests leave on a schedule, and latency counts from when each was due, so a stall hides nothing. */
        public Round open(int perSecond, List<byte[]> requests) {
            return run(this, Math.min(perSecond, OPEN_LOOP_CONNECTIONS), 1_000_000_000L / perSecond, requests);
        }
    }

    public static Round closed(int port, int connections, List<byte[]> requests) {
        return new Target(port, null).closed(connections, requests);
    }

    public static Round open(int port, int perSecond, List<byte[]> requests) {
        return new Target(port, null).open(perSecond, requests);
    }

    private static Round run(Target target, int connections, long interval, List<byte[]> requests) {
        try (Selector selector = Selector.open()) {
            try {
                Load load = new Load(target.port(), selector);
                load.greet(connections);
                load.followUp = target.followUp();
                return load.send(interval, requests);
            } finally {
                for (SelectionKey key : selector.keys()) {
                    key.channel().close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A server may take its time to accept a connection, which is not what is being measured. */
    private void greet(int connections) throws IOException {
        for (int i = 0; i < connections; i++) {
            idle.add(connect());
        }
        send(0, Collections.nCopies(connections, Wire.bytesOf(Http.Request.of("GET", "/healthz"))));
    }

    private Round send(long interval, List<byte[]> requests) throws IOException {
        statuses.clear();
        latencies.reset();
        ended = 0;
        long began = System.nanoTime();
        lastAnswer = began;
        int next = 0;
        while (ended < requests.size()) {
            while (next < requests.size() && !idle.isEmpty() && began + next * interval <= System.nanoTime()) {
                Caller caller = idle.remove();
                caller = caller.channel.isOpen() ? caller : connect();
                caller.since = interval == 0 ? System.nanoTime() : began + next * interval;
                caller.waiting = true;
                caller.wire.send(requests.get(next++));
            }
            boolean scheduled = next < requests.size() && !idle.isEmpty();
            long untilDue = TimeUnit.NANOSECONDS.toMillis(began + next * interval - System.nanoTime());
            selector.select(key -> read((Caller) key.attachment()), scheduled ? Math.max(1, untilDue) : 1000);
            if (System.nanoTime() - lastAnswer > SILENCE_LIMIT) {
                throw new IOException("port " + port + " has answered nothing for a minute");
            }
        }
        return new Round(statuses, began, lastAnswer - began, latencies);
    }

    private Caller connect() throws IOException {
        Caller caller = new Caller(SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
        caller.channel.register(selector, SelectionKey.OP_READ, caller);
        return caller;
    }

    private void read(Caller caller) {
        try {
            Wire.Message answer = caller.wire.receive();
            if (answer != null && followUp != null && !caller.followingUp && answer.status() / 100 == 2) {
                latencies.recordValue(System.nanoTime() - caller.since);
                caller.followingUp = true;
                caller.wire.send(followUp.apply(answer.body()));
            } else if (answer != null) {
                answered(caller, answer.status());
                if (answer.closesConnection()) {
                    Wire.hangUp(caller.channel);
                }
            }
        } catch (IOException broken) {
            Wire.hangUp(caller.channel);
            if (caller.waiting) {
                answered(caller, 0);
            }
        }
    }

    private void answered(Caller caller, int status) {
        lastAnswer = System.nanoTime();
        if (!caller.followingUp) {
            latencies.recordValue(lastAnswer - caller.since);
        }
        ended++;
        caller.followingUp = false;
        statuses.merge(status, 1L, Long::sum);
        caller.waiting = false;
        idle.add(caller);
    }
}
