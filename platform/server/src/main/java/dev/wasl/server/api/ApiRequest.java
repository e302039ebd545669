package dev.wasl.server.api;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Partner;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An authenticated request. */
final class ApiRequest {
    private static final int MAX_BODY_BYTES = 64 << 10;
    private static final int MAX_KEY_LENGTH = 255;

    private final Context http;
    private final Principal principal;
    private final Replies replies;
    private final ResponseCache.Entry cached;
    private @Nullable JsonBody body;

    ApiRequest(Context http, Principal principal, Replies replies, ResponseCache.Entry cached) {
        this.http = http;
        this.principal = principal;
        this.replies = replies;
        this.cached = cached;
    }

    Context http() {
        return http;
    }

    Merchant merchant() {
        return requireNonNull(principal.merchant(), "this route acts for no one merchant");
    }

    /** Whether it is a partner's, and for no one merchant. */
    boolean isAcrossMerchants() {
        return principal.merchant() == null;
    }

    Partner partner() {
        return requireNonNull(principal.partner(), "this route is not only for partners");
    }

    /** The zone of a date in the query: the merchant's, or UTC if the request is for no one merchant. */
    ZoneId zone() {
        Merchant merchant = principal.merchant();
        return merchant == null ? ZoneOffset.UTC : merchant.zone();
    }

    String merchantId() {
        return merchant().id();
    }

    String path(String name) {
        return Fields.name(name, http.pathParam(name));
    }

    OrderName orderName() {
        return new OrderName(path("order"));
    }

    PaymentId paymentId() {
        return new PaymentId(path("id"));
    }

    OperationId operationId() {
        return new OperationId(path("id"));
    }

    CaseId caseId() {
        return new CaseId(path("id"));
    }

    <T> T readBody(Class<T> type) {
        body = JsonBody.parse(Bodies.read(http, MAX_BODY_BYTES));
        return body.as(type);
    }

    /** The body as it was sent, for a route to which a null differs from an absent field. */
    Map<String, Object> bodyFields() {
        return requireNonNull(body, "this route reads no body").fields();
    }

    Caller caller() {
        String key = http.header("Idempotency-Key");
        Caller.Idempotency idempotency = key == null
                ? null
                : new Caller.Idempotency(
                        http.path().replaceFirst("/$", "") + " " + unquoted(key),
                        body == null ? "" : body.fingerprint());
        Partner partner = principal.partner();
        return new Caller(partner == null ? "api" : "partner:" + partner.id(), idempotency);
    }

    /** Answers once a write has committed, and caches the answer for a repeat of the request. */
    <T> Route.Response<T> onCommit(CompletableFuture<Supplier<T>> committed) {
        return status -> replies.soon(http, committed, answer -> {
            byte[] body = Codec.show(answer.get());
            cached.remember(ByteBuffer.allocate(Integer.BYTES + body.length)
                    .putInt(status)
                    .put(body)
                    .array());
            Replies.jsonBytes(http, status, body);
        });
    }

    /** For a long wait, which must hold no thread. */
    <T> Route.Response<T> eventually(CompletableFuture<T> result) {
        return status -> replies.eventually(http, result, answer -> Replies.json(http, status, answer));
    }

    /** Gives the first answer again, if it is still remembered. */
    boolean answerIfRepeat() {
        Optional<byte[]> first = cached.recall();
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
