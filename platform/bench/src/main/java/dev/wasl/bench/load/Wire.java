package dev.wasl.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.spi.call.Http;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One keep-alive HTTP/1.1 connection that carries one message at a time in each direction. */
public final class Wire {
    private static final byte[] END_OF_HEAD = "\r\n\r\n".getBytes(ISO_8859_1);
    private static final byte[] LAST_CHUNK = "\r\n0\r\n\r\n".getBytes(ISO_8859_1);

    private final SocketChannel channel;
    private ByteBuffer received = ByteBuffer.allocate(8192);

    /** The head is in lower case. A chunked body keeps its framing. */
    public record Message(String head, byte[] body) {
        int status() {
            return Integer.parseInt(head, 9, 12, 10);
        }
    }

    public Wire(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.socket().setTcpNoDelay(true);
        channel.configureBlocking(false);
    }

    public static byte[] bytesOf(Http.Request request) {
        StringBuilder head =
                new StringBuilder(request.method() + " " + request.url().getRawPath());
        if (request.url().getRawQuery() != null) {
            head.append('?').append(request.url().getRawQuery());
        }
        head.append(" HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-length: ").append(request.body().length);
        request.headers()
                .forEach((name, value) ->
                        head.append("\r\n").append(name).append(": ").append(value));
        byte[] start = head.append("\r\n\r\n").toString().getBytes(ISO_8859_1);
        return ByteBuffer.allocate(start.length + request.body().length)
                .put(start)
                .put(request.body())
                .array();
    }

    /** A message is smaller than an idle socket's buffer, so this does not wait. */
    public void send(byte[] message) throws IOException {
        if (channel.write(ByteBuffer.wrap(message)) < message.length) {
            throw new IOException("the socket took only part of a message");
        }
    }

    /** Reads what has arrived, and returns the message once it is whole. */
    public @Nullable Message receive() throws IOException {
        if (!received.hasRemaining()) {
            received = ByteBuffer.allocate(received.capacity() * 2).put(received.flip());
        }
        if (channel.read(received) < 0) {
            throw new EOFException();
        }
        int end = received.position();
        int bodyStart = END_OF_HEAD.length;
        while (bodyStart <= end && !endsWith(END_OF_HEAD, bodyStart)) {
            bodyStart++;
        }
        if (bodyStart > end) {
            return null;
        }
        String head = new String(received.array(), 0, bodyStart, ISO_8859_1).toLowerCase(Locale.ROOT);
        if (head.contains("transfer-encoding: chunked") ? !endsWith(LAST_CHUNK, end) : end - bodyStart < length(head)) {
            return null;
        }
        received.clear();
        return new Message(head, Arrays.copyOfRange(received.array(), bodyStart, end));
    }

    public static void hangUp(Channel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean endsWith(byte[] mark, int end) {
        return Arrays.equals(received.array(), end - mark.length, end, mark, 0, mark.length);
    }

    private static int length(String head) {
        String name = "\ncontent-length: ";
        int at = head.indexOf(name);
        return at < 0 ? 0 : Integer.parseInt(head, at + name.length(), head.indexOf('\r', at), 10);
    }
}
