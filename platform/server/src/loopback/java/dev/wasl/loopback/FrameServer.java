package dev.wasl.loopback;

import dev.wasl.core.support.DaemonThreads;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.SimulatedChannel;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ServerSocketFactory;

/**
 * Serves a plugin's simulator on a loopback TCP port, by the rules of {@link SimulatedChannel}. Frames are performed in the
 * order that they come, and an answer that is delayed takes no thread.
 */
public final class FrameServer<S> implements AutoCloseable {
    private final Connector<S> connector;
    private final S settings;
    private final Http gateway;
    private final ServerSocket server;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService answers =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("frame-answers"));
    private volatile Duration delay = Duration.ZERO;

    public FrameServer(Connector<S> connector, S settings, Http gateway) {
        this(connector, settings, gateway, ServerSocketFactory.getDefault());
    }

    public FrameServer(Connector<S> connector, S settings, Http gateway, ServerSocketFactory factory) {
        this.connector = connector;
        this.settings = settings;
        this.gateway = gateway;
        try {
            server = factory.createServerSocket(0, 64, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        DaemonThreads.named("frame-server").newThread(this::accept).start();
    }

    public int port() {
        return server.getLocalPort();
    }

    public int connections() {
        return sockets.size();
    }

    public void delayAnswers(Duration next) {
        delay = next;
    }

    /** Writes a frame that nobody has just asked for, on every connection. */
    public void push(byte[] frame) {
        sockets.forEach(socket -> write(socket, frame));
    }

    private void accept() {
        try {
            while (!server.isClosed()) {
                Socket socket = server.accept();
                socket.setTcpNoDelay(true);
                sockets.add(socket);
                DaemonThreads.named("frame-reader")
                        .newThread(() -> serve(socket))
                        .start();
            }
        } catch (IOException closed) {
            sockets.forEach(this::cut);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A write that fails cuts its connection.
    private void serve(Socket socket) {
        try {
            InputStream in = new BufferedInputStream(socket.getInputStream());
            while (!socket.isClosed()) {
                Http.Response answer = gateway.send(SimulatedChannel.carrying(connector.readFrame(settings, in)));
                if (answer.status() != 200) {
                    cut(socket);
                } else if (delay.isZero()) {
                    write(socket, answer.body());
                } else {
                    answers.schedule(() -> write(socket, answer.body()), delay.toNanos(), TimeUnit.NANOSECONDS);
                }
            }
        } catch (IOException | RuntimeException e) {
            cut(socket);
        }
    }

    private void write(Socket socket, byte[] frame) {
        try {
            OutputStream out = socket.getOutputStream();
            synchronized (this) {
                out.write(frame);
            }
        } catch (IOException e) {
            cut(socket);
        }
    }

    private void cut(Socket socket) {
        sockets.remove(socket);
        closeQuietly(socket);
    }

    private static void closeQuietly(Closeable resource) {
        try {
            resource.close();
        } catch (IOException alreadyGone) {
            // Nothing is left to release.
        }
    }

    @Override
    public void close() {
        closeQuietly(server);
        sockets.forEach(this::cut);
        answers.shutdownNow();
    }
}
