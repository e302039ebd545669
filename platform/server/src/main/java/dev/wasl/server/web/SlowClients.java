package dev.wasl.server.web;

import dev.wasl.core.thread.Daemons;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.internal.HttpConnection;
import org.eclipse.jetty.util.component.AbstractLifeCycle;

/**
 * Closes connections that keep the host waiting for a request. Any byte renews Jetty's idle timeout, so a trickle could
 * otherwise keep every connection, or all the memory for bodies, without holding a single thread.
 */
final class SlowClients extends AbstractLifeCycle {
    /** For a client that holds something of which others are running short. */
    static final Duration SHORT_PATIENCE = Duration.ofSeconds(2);

    /** The count of messages on the connection tells one wait from the next. */
    private record Wait(long messages, long since) {}

    private final Connector connector;
    private final int mostConnections;
    private final BooleanSupplier shortOfMemory;
    private final LongSupplier nanos;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("wasl-slow-clients"));
    private Map<EndPoint, Wait> waits = Map.of();

    SlowClients(Connector connector, int mostConnections, BooleanSupplier shortOfMemory, LongSupplier nanos) {
        this.connector = connector;
        this.mostConnections = mostConnections;
        this.shortOfMemory = shortOfMemory;
        this.nanos = nanos;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
    protected void doStart() {
        timer.scheduleWithFixedDelay(this::sweep, 500, 500, TimeUnit.MILLISECONDS);
    }

    @Override
    protected void doStop() {
        timer.shutdownNow();
    }

    void sweep() {
        long now = nanos.getAsLong();
        Collection<EndPoint> open = connector.getConnectedEndPoints();
        boolean crowded = open.size() >= mostConnections * 9 / 10;
        Map<EndPoint, Wait> next = new HashMap<>();
        for (EndPoint client : open) {
            if (client.getConnection() instanceof HttpConnection http
                    && !http.getParser().isComplete()) {
                long messages = http.getMessagesIn() + http.getMessagesOut();
                Wait last = waits.get(client);
                Wait wait = last != null && last.messages() == messages ? last : new Wait(messages, now);
                next.put(client, wait);
                // Unless Jetty is listening for more, it is the host that is slow.
                if (client.isFillInterested()
                        && isLate(http.getParser(), Duration.ofNanos(now - wait.since()), crowded)) {
                    client.close();
                }
            }
        }
        waits = next;
    }

    private boolean isLate(HttpParser request, Duration waited, boolean crowded) {
        if (crowded || (request.inContentState() && shortOfMemory.getAsBoolean())) {
            return waited.compareTo(SHORT_PATIENCE) >= 0;
        }
        return request.inHeaderState() && waited.toMillis() >= connector.getIdleTimeout();
    }
}
