package dev.wasl.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A merchant's endpoint on loopback, on one thread. It hands over each event's body and then answers 200. */
public final class Endpoint implements AutoCloseable {
    private static final byte[] TAKEN = "HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n".getBytes(UTF_8);

    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final Consumer<byte[]> events;
    private final CompletableFuture<Void> served;
    private volatile boolean down;
    private volatile boolean closed;

    public Endpoint(Consumer<byte[]> events) throws IOException {
        this.events = events;
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024)
                .configureBlocking(false);
        listener.register(selector, SelectionKey.OP_ACCEPT);
        served = Aside.run(this::serve);
    }

    /** For a merchant's {@code endpoints}. */
    public List<Object> section() {
        String url = "http://127.0.0.1:" + listener.socket().getLocalPort() + "/events";
        return List.of(
                Map.of("url", url, "secret", "whsec_" + Base64.getEncoder().encodeToString(new byte[24])));
    }

    /** While it is down, it hangs up on every request. */
    public void down(boolean isDown) {
        down = isDown;
    }

    private void serve() {
        try (selector;
                listener) {
            while (!closed) {
                selector.select(this::handle);
            }
            selector.keys().forEach(key -> Wire.hangUp(key.channel()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(SelectionKey key) {
        try {
            if (key.isAcceptable()) {
                SocketChannel channel = listener.accept();
                Wire wire = new Wire(channel);
                channel.register(selector, SelectionKey.OP_READ, wire);
            } else if (down) {
                Wire.hangUp(key.channel());
            } else {
                answer((Wire) key.attachment());
            }
        } catch (IOException broken) {
            Wire.hangUp(key.channel());
        }
    }

    private void answer(Wire wire) throws IOException {
        Wire.Message request = wire.receive();
        if (request != null) {
            events.accept(request.body());
            wire.send(TAKEN);
        }
    }

    @Override
    public void close() {
        closed = true;
        selector.wakeup();
        served.join();
    }
}
