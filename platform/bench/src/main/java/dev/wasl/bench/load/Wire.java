package dev.wasl.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.spi.call.Http;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One keep-alive HTTP/1.1 connection that carries one message at a time in each direction. */
public final class Wire {
    private static final byte[] END_OF_HEAD = "\r\n\r\n".getBytes(ISO_8859_1);
    private static final byte[] LAST_CHUNK = "\r\n0\r\n\r\n".getBytes(ISO_8859_1);

    private final SocketChannel channel;
    private ByteBuffer received = ByteBuffer.allocate(8192);

    /** A chunked body keeps its framing. */
    public record Message(String head, byte[] body) {
        int status() {
            return Integer.parseInt(head, 9, 12, 10);
        }

        boolean closesConnection() {
            return head.toLowerCase(Locale.ROOT).contains("\nconnection: close");
        }

        Http.Request toRequest(String origin) {
            List<String> lines = head.strip().lines().toList();
            String[] start = lines.get(0).split(" ", 3);
            Map<String, String> headers = new HashMap<>();
            for (String line : lines.subList(1, lines.size())) {
                int colon = line.indexOf(':');
                headers.put(line.substring(0, colon), line.substring(colon + 1).strip());
            }
            return new Http.Request(start[0], URI.create(origin + start[1]), headers, body);
        }
    }

    public Wire(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.socket().setTcpNoDelay(true);
        channel.configureBlocking(false);
    }

    public static byte[] bytesOf(Http.Request request) {
        URI url = request.url();
        String target = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        return bytesOf(
                request.method() + " " + target + " HTTP/1.1\r\nhost: 127.0.0.1", request.headers(), request.body());
    }

    static byte[] bytesOf(Http.Response response) {
        return bytesOf("HTTP/1.1 " + response.status() + " ", response.headers(), response.body());
    }

    private static byte[] bytesOf(String start, Map<String, String> headers, byte[] body) {
        StringBuilder text =
                new StringBuilder(start).append("\r\ncontent-length: ").append(body.length);
        headers.forEach(
                (name, value) -> text.append("\r\n").append(name).append(": ").append(value));
        byte[] head = text.append("\r\n\r\n").toString().getBytes(ISO_8859_1);
        return ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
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
        String head = new String(received.array(), 0, bodyStart, ISO_8859_1);
        String lowered = head.toLowerCase(Locale.ROOT);
        if (lowered.contains("transfer-encoding: chunked")
                ? !endsWith(LAST_CHUNK, end)
                : end - bodyStart < length(lowered)) {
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
