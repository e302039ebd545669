package dev.wasl.bench.load;

import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A merchant's endpoint on loopback. It hands over each event's body and then answers 200. */
public final class Endpoint implements AutoCloseable {
    private final LeanServer server;
    private volatile boolean down;

    public Endpoint(Consumer<byte[]> events) throws IOException {
        server = new LeanServer(request -> {
            if (down) {
                throw new Http.NoAnswer("the endpoint is down", true);
            }
            events.accept(request.body());
            return new Http.Response(200, Map.of(), new byte[0]);
        });
    }

    /** For a merchant's {@code endpoints}. */
    public List<Object> section() {
        return List.of(Map.of(
                "url",
                server.url() + "/events",
                "secret",
                "whsec_" + Base64.getEncoder().encodeToString(new byte[24])));
    }

    /** While it is down, it hangs up on every request. */
    public void down(boolean isDown) {
        down = isDown;
    }

    @Override
    public void close() {
        server.close();
    }
}
