package dev.wasl.spi.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Answers one request to a simulator. The first step that applies gives the answer, and later steps do nothing.
 *
 * <pre>{@code
 * Router router = new Router(request);
 * return router.require(router.hasBearer(settings.key()), unauthorized())
 *         .on("POST /orders", id -> open(router.json()))
 *         .on("GET /orders/{id}", id -> till.find(ORDERS, id).map(this::order).orElse(noSuchOrder()))
 *         .answer();
 * }</pre>
 */
public final class Router {
    private final Http.Request request;
    private Http.@Nullable Response answer;

    public Router(Http.Request request) {
        this.request = request;
    }

    /** Refuses the request unless this holds. Routes that come before it are exempt. */
    public Router require(boolean holds, Http.Response refusal) {
        if (answer == null && !holds) {
            answer = refusal;
        }
        return this;
    }

    /**
     * A method and the end of a path, since the base URL may have a path of its own. The handler gets the segment that
     * stands for {@code {id}}, or an empty text. If it throws {@link Malformed}, the answer is 400.
     */
    public Router on(String route, Function<String, Http.Response> handler) {
        String[] parts = route.split(" ", 2);
        if (answer != null || !parts[0].equals(request.method())) {
            return this;
        }
        Matcher path = Pattern.compile(Pattern.quote(parts[1]).replace("{id}", "\\E([^/]+)\\Q") + "\\z")
                .matcher(request.url().getPath());
        if (path.find()) {
            try {
                answer = handler.apply(path.groupCount() == 0 ? "" : path.group(1));
            } catch (Malformed e) {
                answer = Http.Response.json(400, Json.object("message", e.getMessage()));
            }
        }
        return this;
    }

    /** If no step applied, this is a web server's 404 page, which no plugin may take for "no such object". */
    public Http.Response answer() {
        return answer != null
                ? answer
                : new Http.Response(404, Map.of("content-type", "text/html"), "<h1>Not Found</h1>".getBytes(UTF_8));
    }

    public Json json() {
        return Json.parse(request.body());
    }

    public Map<String, String> form() {
        return Form.decode(new String(request.body(), UTF_8));
    }

    public Map<String, String> query() {
        return Form.decode(requireNonNullElse(request.url().getRawQuery(), ""));
    }

    /** Whether the header, named in lower case, is one of these keys and nothing more. */
    public boolean hasKey(String header, List<Secret> keys) {
        return keys.stream()
                .anyMatch(key -> key.reveal().equals(request.headers().get(header)));
    }

    public boolean hasBearer(Secret key) {
        return ("Bearer " + key.reveal()).equals(request.headers().get("authorization"));
    }

    public boolean hasBasic(String user, Secret password) {
        String pair = Base64.getEncoder().encodeToString((user + ":" + password.reveal()).getBytes(UTF_8));
        return ("Basic " + pair).equals(request.headers().get("authorization"));
    }
}
