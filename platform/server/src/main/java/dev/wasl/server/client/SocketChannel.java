package dev.wasl.server.client;

import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Http;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread reads it, and each sender writes its own frame. */
final class SocketChannel implements Channel {
    private static final Logger LOG = LoggerFactory.getLogger(SocketChannel.class);
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(5);

    interface FrameReader {
        byte[] read(InputStream in) throws IOException;
    }

    interface Io {
        void run() throws IOException;
    }

    private final String peer;
    private final Socket tcp;
    private final InputStream in;
    private final OutputStream out;
    private final FrameReader frames;
    private final Listener listener;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** @param stream the TLS socket over {@code tcp}, or that itself */
    SocketChannel(String peer, Socket tcp, Socket stream, FrameReader frames, Listener listener) throws IOException {
        this.peer = peer;
        this.tcp = tcp;
        this.in = new BufferedInputStream(stream.getInputStream());
        this.out = stream.getOutputStream();
        this.frames = frames;
        this.listener = listener;
    }

    SocketChannel start() {
        LOG.info("Connected to {}", peer);
        DaemonThreads.named("wasl-channel").newThread(this::read).start();
        return this;
    }

    private void read() {
        try {
            while (!closed.get()) {
                listener.received(frames.read(in));
            }
        } catch (IOException e) {
            close(describe(e));
        } catch (RuntimeException | Error e) {
            // Its message may quote the frame.
            close("the plugin failed with " + e.getClass().getName());
        }
    }

    @Override
    public synchronized void send(byte[] frame) {
        if (closed.get()) {
            throw new Http.NoAnswer("the connection to " + peer + " is closed", false);
        }
        try {
            within(WRITE_TIMEOUT, tcp, () -> out.write(frame));
        } catch (IOException e) {
            close(describe(e));
            throw new Http.NoAnswer("writing to " + peer + " failed: " + describe(e), true);
        }
    }

    @Override
    public void close() {
        close("Wasl closed it");
    }

    private void close(String reason) {
        if (!closed.getAndSet(true)) {
            cut(tcp);
            LOG.info("The connection to {} has ended: {}", peer, reason);
            listener.closed(reason);
        }
    }

    /** A socket has no timeout for a write or for a whole handshake, but closing it ends them. */
    @SuppressWarnings("FutureReturnValueIgnored") // Cutting does not throw.
    static void within(Duration limit, Socket tcp, Io io) throws IOException {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        done.orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS).whenComplete((finished, late) -> {
            if (late != null) {
                cut(tcp);
            }
        });
        try {
            io.run();
        } finally {
            done.complete(true);
        }
    }

    /** Closing the TLS socket instead would wait for a write that has stalled. */
    private static void cut(Socket tcp) {
        try {
            tcp.close();
        } catch (IOException e) {
            LOG.debug("A socket did not close cleanly", e);
        }
    }

    static String describe(IOException failure) {
        if (failure instanceof AddressGuard.PrivateAddress) {
            return String.valueOf(failure.getMessage());
        }
        return failure instanceof EOFException ? "the gateway closed it" : Excerpt.of(failure.toString());
    }
}
