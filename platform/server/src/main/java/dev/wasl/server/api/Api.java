package dev.wasl.server.api;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Bearer;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Replies;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds routes under {@code /v1}. None can be added without the check of its API key. */
public record Api(RoutesConfig routes, Supplier<Deployment> deployment, Replies replies, ResponseCache responseCache) {

    /** Its result is the answer, as JSON. A list whose items may be large is returned as a {@code StreamedPage}. */
    public void get(String path, Function<ApiRequest, Object> handler) {
        routes.get("/v1" + path, http -> Replies.json(http, 200, handler.apply(authenticate(http))));
    }

    /** The handler answers by itself. */
    public void download(String path, Consumer<ApiRequest> handler) {
        routes.get("/v1" + path, http -> handler.accept(authenticate(http)));
    }

    public void post(String path, Consumer<ApiRequest> handler) {
        routes.post("/v1" + path, http -> {
            ApiRequest call = authenticate(http);
            if (!call.answerIfRepeat()) {
                handler.accept(call);
            }
        });
    }

    /** Only the same bytes with the same key are a repeat here. The database judges any other use of the key. */
    private ResponseCache.Entry memoOf(Context http, Merchant merchant) {
        String key = http.header("Idempotency-Key");
        return key == null || http.header("Prefer") != null
                ? ResponseCache.Entry.NONE
                : responseCache.of(() -> String.join(
                        "\n",
                        merchant.id(),
                        Bearer.of(http).orElseThrow(),
                        http.path(),
                        key,
                        Hashes.sha256(Bodies.read(http, Bodies.MAX_BYTES))));
    }

    private ApiRequest authenticate(Context http) {
        Merchant merchant = Bearer.of(http)
                .flatMap(deployment.get()::ownerOf)
                .orElseThrow(() -> Bearer.challenge(http, "send a valid API key as Authorization: Bearer <key>"));
        if (merchant.held() && !http.method().equals(HandlerType.GET)) {
            throw Deployment.heldBack("this merchant");
        }
        http.header("Cache-Control", "no-store");
        return new ApiRequest(http, merchant, replies, memoOf(http, merchant));
    }
}
