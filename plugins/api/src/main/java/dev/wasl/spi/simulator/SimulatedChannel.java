package dev.wasl.spi.simulator;

import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Http;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A channel to a {@link Simulator}, which gets each frame as the body of a request. The body of a 200 answer is the frame
 * that comes back, and an empty one is silence. Anything else cuts the connection.
 */
public final class SimulatedChannel implements Channel {
    private static final URI FRAMES = URI.create("http://127.0.0.1:9/frames");

    private final Http gateway;
    private final Executor threads;
    private final Listener listener;
    private final AtomicBoolean closed = new AtomicBoolean();

    public SimulatedChannel(Http gateway, Executor threads, Listener listener) {
        this.gateway = gateway;
        this.threads = threads;
        this.listener = listener;
    }

    /** The request in which a simulator gets this frame. Nothing connects to its URL. */
    public static Http.Request carrying(byte[] frame) {
        return new Http.Request("POST", FRAMES, Map.of(), frame);
    }

    @Override
    public void send(byte[] frame) {
        if (closed.get()) {
            throw new Http.NoAnswer("the connection is closed", false);
        }
        threads.execute(() -> {
            try {
                Http.Response answer = gateway.send(carrying(frame));
                if (answer.status() != 200) {
                    close("the simulated gateway failed");
                } else if (answer.body().length > 0 && !closed.get()) {
                    listener.received(answer.body());
                }
            } catch (RuntimeException e) {
                close(String.valueOf(e.getMessage()));
            }
        });
    }

    @Override
    public void close() {
        close("Wasl closed the connection");
    }

    private void close(String reason) {
        if (!closed.getAndSet(true)) {
            listener.closed(reason);
        }
    }
}
