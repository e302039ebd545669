package dev.wasl.server.page;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.support.Hashes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee10.servlet.ServletContextResponse;
import org.eclipse.jetty.util.Callback;

/** The files of the resource folder {@code assets}, at {@code /assets/NAME}. */
public final class Assets {
    private static final Pattern NAME = Pattern.compile("[a-z0-9-]+\\.(css|js|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    private Assets() {}

    public static void addTo(RoutesConfig routes) {
        routes.get("/assets/{name}", http -> send(http, http.pathParam("name")));
    }

    private static void send(Context http, String name) throws IOException {
        Matcher parts = NAME.matcher(name);
        try (InputStream file =
                parts.matches() ? Assets.class.getResourceAsStream("/dev/wasl/server/assets/" + name) : null) {
            if (file == null) {
                throw new NotFoundResponse();
            }
            send(http, requireNonNull(TYPES.get(parts.group(1))), file.readAllBytes());
        }
    }

    /** Browsers ask again each time and get 304, so that an upgrade never meets an old style sheet. */
    public static void send(Context http, String type, byte[] content) {
        String tag = '"' + Hashes.sha256(content) + '"';
        http.header("ETag", tag)
                .header("Cache-Control", "no-cache")
                .header("X-Content-Type-Options", "nosniff")
                .contentType(type);
        if (tag.equals(http.header("If-None-Match"))) {
            http.status(304);
        } else {
            http.future(() -> write(http, content));
        }
    }

    /** These need no key and may be larger than the output buffer, so no thread waits for a slow reader. */
    private static CompletableFuture<Void> write(Context http, byte[] content) {
        Callback.Completable written = new Callback.Completable();
        http.res().setContentLength(content.length);
        ServletContextResponse.getServletContextResponse(http.res())
                .getHttpOutput()
                .sendContent(ByteBuffer.wrap(content), written);
        return written.exceptionally(readerLeft -> null);
    }
}
