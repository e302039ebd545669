package dev.wasl.server.api;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.page.Assets;
import dev.wasl.server.web.Bearer;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Replies;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves each {@link Route} of the given objects behind the check of its API key, and describes them all. */
public record Api(Authenticator authenticator, Replies replies, ResponseCache responseCache) {
    public void addTo(RoutesConfig routes, Object... owners) {
        List<Operation> operations = Stream.of(owners)
                .flatMap(owner -> Stream.of(owner.getClass().getDeclaredMethods())
                        .filter(method -> method.isAnnotationPresent(Route.class))
                        .map(method -> Operation.of(owner, method)))
                .sorted(Comparator.comparing(Operation::path).thenComparing(Operation::writes))
                .toList();
        for (Operation operation : operations) {
            routes.addHttpHandler(operation.verb(), operation.path(), http -> {
                ApiRequest request = admit(http, operation);
                if (!operation.writes() || !request.answerIfRepeat()) {
                    operation.handle(request);
                }
            });
        }
        AtomicReference<byte @Nullable []> description = new AtomicReference<>();
        routes.get("/openapi.json", http -> {
            // Built by the first request, so that start-up pays nothing for it.
            if (description.get() == null) {
                description.set(OpenApi.describe(operations));
            }
            Assets.send(http, "application/json", requireNonNull(description.get()));
        });
    }

    /** Only the same bytes with the same key are a repeat here. The database judges any other use of the key. */
    private ResponseCache.Entry cachedAnswer(Context http, Merchant merchant) {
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

    private ApiRequest admit(Context http, Operation operation) {
        Principal principal = authenticator.admit(http, operation);
        Merchant merchant = principal.merchant();
        if (merchant != null && merchant.held() && operation.writes()) {
            throw Deployment.heldBack("this merchant");
        }
        http.header("Cache-Control", "no-store");
        // A partner's own routes can answer with secrets, so they are never cached.
        return new ApiRequest(
                http, principal, replies, merchant == null ? ResponseCache.Entry.NONE : cachedAnswer(http, merchant));
    }
}
