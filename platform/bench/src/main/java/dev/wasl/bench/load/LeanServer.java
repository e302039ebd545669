package dev.wasl.bench.load;

import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;

/** Serves an {@link Http} that never waits, on loopback and on one thread. Where that has no answer, it hangs up. */
public final class LeanServer implements AutoCloseable {

    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final Http handler;
    private final CompletableFuture<Void> served;

    private volatile boolean closed;

    public LeanServer(Http handler) throws IOException {
        this.handler = handler;
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024)
                .configureBlocking(false);
        listener.register(selector, SelectionKey.OP_ACCEPT);
        served = Aside.run(this::serve);
    }

    public String url() {
        return "http://127.0.0.1:" + listener.socket().getLocalPort();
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
            } else {
                answer((Wire) key.attachment());
            }
        } catch (IOException | Http.NoAnswer broken) {
            Wire.hangUp(key.channel());
        }
    }

    private void answer(Wire wire) throws IOException {
        Wire.Message request = wire.receive();
        if (request != null) {
            wire.send(Wire.bytesOf(handler.send(request.toRequest(url()))));
        }
    }

    @Override
    public void close() {
        closed = true;
        selector.wakeup();
        served.join();
    }
}
