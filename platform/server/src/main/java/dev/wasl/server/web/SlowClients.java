package dev.wasl.server.web;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.component.AbstractLifeCycle;

/**
 * Closes connections that keep the host waiting for a request. Any byte renews Jetty's idle timeout, and its minimum
 * data rate leaves headers out, so a trickle could otherwise keep every connection, or all the memory for bodies.
 */
final class SlowClients extends AbstractLifeCycle {
    /** For a client that holds something of which others are running short. */
    static final Duration SHORT_TIMEOUT = Duration.ofSeconds(2);

    /** An upload that sends this much within the idle timeout is given as long again. Headers are always smaller. */
    static final int MIN_PROGRESS_BYTES = 64 << 10;

    /** The turn changes whenever the client finishes its headers or the host sends something. */
    private record Wait(long turn, long bytesIn, long since) {}

    private final Connector connector;
    private final int maxConnections;
    private final Predicate<EndPoint> holdsScarceMemory;
    private final LongSupplier nanos;
    private Map<EndPoint, Wait> waits = Map.of();

    SlowClients(Connector connector, int maxConnections, Predicate<EndPoint> holdsScarceMemory, LongSupplier nanos) {
        this.connector = connector;
        this.maxConnections = maxConnections;
        this.holdsScarceMemory = holdsScarceMemory;
        this.nanos = nanos;
    }

    @Override
    protected void doStart() {
        connector.getScheduler().schedule(this::sweepAndRepeat, Duration.ofMillis(500));
    }

    private void sweepAndRepeat() {
        if (isRunning()) {
            doStart();
            sweep();
        }
    }

    synchronized void sweep() {
        long now = nanos.getAsLong();
        Collection<EndPoint> open = connector.getConnectedEndPoints();
        boolean crowded = open.size() >= maxConnections * 9 / 10;
        Map<EndPoint, Wait> next = new HashMap<>();
        for (EndPoint client : open) {
            Connection connection = client.getConnection();
            Wait fresh = new Wait(connection.getMessagesIn() + connection.getBytesOut(), connection.getBytesIn(), now);
            Wait last = waits.getOrDefault(client, fresh);
            Wait wait = last.turn() == fresh.turn() ? last : fresh;
            boolean hurried = crowded || holdsScarceMemory.test(client);
            Duration timeout = hurried ? SHORT_TIMEOUT : Duration.ofMillis(connector.getIdleTimeout());
            // Unless Jetty is listening for more, it is the host that is slow.
            if (!client.isFillInterested() || now - wait.since() < timeout.toNanos()) {
                next.put(client, wait);
            } else if (!hurried && fresh.bytesIn() - wait.bytesIn() >= MIN_PROGRESS_BYTES) {
                next.put(client, fresh);
            } else {
                client.close();
            }
        }
        waits = next;
    }
}
