package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** An authenticated request. */
public record ApiRequest(Context http, Merchant merchant, Replies replies, ResponseCache.Entry memo) {
    private static final int MAX_BODY_BYTES = 64 << 10;
    private static final int MAX_KEY_LENGTH = 255;

    /** What was posted, and by whom. */
    public record Posted<T>(T body, Caller caller) {}

    public String merchantId() {
        return merchant.id();
    }

    public String path(String name) {
        return Fields.name(name, http.pathParam(name));
    }

    /** A parameter that is not listed is refused, since a misspelt filter would silently match everything. */
    public QueryParameters query(String... allowed) {
        return new QueryParameters(requireNonNullElse(http.queryString(), ""), Set.of(allowed), merchant.zone());
    }

    public <T> Posted<T> posted(Class<T> type) {
        JsonBody body = JsonBody.parse(Bodies.read(http, MAX_BODY_BYTES));
        Caller caller = caller(body.fingerprint());
        return new Posted<>(body.as(type), caller);
    }

    /** The fingerprint is that of what the request asks. */
    public Caller caller(String fingerprint) {
        String key = http.header("Idempotency-Key");
        Caller.Idempotency idempotency = key == null
                ? null
                : new Caller.Idempotency(http.path().replaceFirst("/$", "") + " " + unquoted(key), fingerprint);
        return new Caller("api", idempotency);
    }

    public void answer(int status, CompletableFuture<? extends Supplier<?>> committed) {
        replies.soon(http, committed, answer -> {
            byte[] body = Codec.show(answer.get());
            memo.remember(ByteBuffer.allocate(Integer.BYTES + body.length)
                    .putInt(status)
                    .put(body)
                    .array());
            Replies.jsonBytes(http, status, body);
        });
    }

    /** Gives the first answer again, if it is still remembered. */
    boolean answerIfRepeat() {
        Optional<byte[]> first = memo.recall();
        first.ifPresent(bytes -> Replies.jsonBytes(
                http, ByteBuffer.wrap(bytes).getInt(), Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length)));
        return first.isPresent();
    }

    private static String unquoted(String header) {
        String key = header.strip().replaceFirst("^\"(.*)\"$", "$1");
        if (key.isEmpty() || key.length() > MAX_KEY_LENGTH) {
            throw new Problem(400, "malformed", "the Idempotency-Key must have 1 to " + MAX_KEY_LENGTH + " characters");
        }
        return key;
    }
}
