package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchant.Merchant;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds routes under {@code /v1}. None can be added without the check of its API key. */
public record Api(RoutesConfig routes, Supplier<Deployment> deployment, Replies replies) {
    private static final String BEARER = "Bearer ";

    /** Its result is the answer, as JSON. */
    public void get(String path, Function<Call, Object> handler) {
        routes.get("/v1" + path, http -> Replies.json(http, 200, handler.apply(authenticate(http))));
    }

    /** The handler answers by itself. */
    public void download(String path, Consumer<Call> handler) {
        routes.get("/v1" + path, http -> handler.accept(authenticate(http)));
    }

    public void post(String path, Consumer<Call> handler) {
        routes.post("/v1" + path, http -> handler.accept(authenticate(http)));
    }

    private Call authenticate(Context http) {
        String header = requireNonNullElse(http.header("Authorization"), "");
        Optional<Merchant> merchant = header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? deployment.get().ownerOf(header.substring(BEARER.length()).strip())
                : Optional.empty();
        if (merchant.isEmpty()) {
            http.header("WWW-Authenticate", "Bearer");
            throw new Problem(401, "unauthorized", "send a valid API key as Authorization: Bearer <key>");
        }
        http.header("Cache-Control", "no-store");
        return new Call(http, merchant.get(), replies);
    }
}
