package dev.wasl.core.connections;

import dev.wasl.core.merchants.Dialer;
import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connection;
import dev.wasl.spi.call.Connector;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A plugin's {@link Connection}, with the channels that it has dialled. Closing it leaves none open, whatever the plugin does. */
public final class OpenConnection<S> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenConnection.class);

    private final PluginGuard guard;
    private final Map<Channel.Listener, Channel> channels = new HashMap<>();
    private final Connection connection;
    private boolean closed;

    /** @param alerts takes a subject and a summary */
    OpenConnection(
            Connector<S> connector,
            S settings,
            PluginGuard guard,
            Dialer dialer,
            Clock clock,
            ToLongFunction<String> counters,
            BiConsumer<String, String> alerts) {
        this.guard = guard;
        this.connection = connector.open(settings, new Connector.Services() {
            @Override
            public Channel dial(Channel.Listener listener) {
                Tracked tracked = new Tracked(listener);
                return tracked.keep(dialer.dial(connector, settings, tracked));
            }

            @Override
            public long next(String counter) {
                return counters.applyAsLong(counter);
            }

            @Override
            public void alert(String subject, String summary) {
                alerts.accept(subject, summary);
            }

            @Override
            public Clock clock() {
                return clock;
            }
        });
    }

    /** For a command that has no database. Its counters start from the time, as they do after a restore. */
    public static <S> OpenConnection<S> standalone(
            Connector<S> connector,
            S settings,
            PluginGuard guard,
            Dialer dialer,
            Clock clock,
            Consumer<String> alerts) {
        AtomicLong counter = new AtomicLong(Counters.ceilingAt(clock.instant()));
        return new OpenConnection<>(
                connector,
                settings,
                guard,
                dialer,
                clock,
                name -> counter.incrementAndGet(),
                (subject, summary) -> alerts.accept(summary));
    }

    public Connection connection() {
        return connection;
    }

    @Override
    public void close() {
        try {
            guard.work().run(PluginGuard.SETUP_TIMEOUT, () -> {
                connection.close();
                return true;
            });
        } catch (RuntimeException | LinkageError e) {
            LOG.warn(
                    "A plugin's connection did not close cleanly: {}",
                    e.getClass().getName());
        }
        List<Channel> open;
        synchronized (channels) {
            closed = true;
            open = List.copyOf(channels.values());
        }
        open.forEach(Channel::close);
    }

    private final class Tracked implements Channel.Listener {
        private final Channel.Listener listener;
        private boolean ended;

        Tracked(Channel.Listener listener) {
            this.listener = listener;
        }

        Channel keep(Channel channel) {
            synchronized (channels) {
                if (!closed && !ended) {
                    channels.put(this, channel);
                    return channel;
                }
            }
            channel.close();
            return channel;
        }

        @Override
        public void received(byte[] frame) {
            listener.received(frame);
        }

        @Override
        public void closed(String reason) {
            synchronized (channels) {
                ended = true;
                channels.remove(this);
            }
            listener.closed(reason);
        }
    }
}
