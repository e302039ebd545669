package dev.wasl.server.web;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Lets a request through to the routes once its whole body is in memory, and only while there is room for it. A body
 * counts until its answer is sent, so this also bounds the bytes that wait for the writer. Each class of body has its
 * own allowance, so that large ones cannot crowd out the usual notice.
 */
final class Admission extends Handler.Wrapper {
    private static final long MIB = 1 << 20;
    private static final Set<String> NEVER_SHED = Set.of("/healthz", "/metrics");

    /** Its route copies a statement to disk as it arrives, after checking the API key, and for only a few at a time. */
    private static final Set<String> STREAMED = Set.of("/v1/statements", "/v1/statements/");

    private final BooleanSupplier behind;
    private final Allowance small;
    private final Allowance large;
    private final Allowance uploads;

    Admission(BooleanSupplier behind, long heap, Duration patience) {
        this.behind = behind;
        small = new Allowance(64 << 10, patience, within(heap / 16, MIB, 64 * MIB));
        // JSON can take thirty times its size once parsed, and some signatures are inside it.
        large = new Allowance(Bodies.LARGEST, patience, within(heap / 128, 2 * MIB, 64 * MIB));
        uploads = new Allowance(
                Bodies.LARGEST_UPLOAD, patience.multipliedBy(10), within(heap / 16, Bodies.LARGEST_UPLOAD, 128 * MIB));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = request.getHttpURI().getPath();
        boolean hasBody = request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
        if (behind.getAsBoolean() && !NEVER_SHED.contains(path)) {
            Response.writeError(request, response, callback, 503, "too many requests are waiting; try again");
        } else if (hasBody && !STREAMED.contains(path)) {
            new Arrival(request, response, callback, allowanceFor(request), getHandler()).run();
        } else {
            return super.handle(request, response, callback);
        }
        return true;
    }

    /** Uploads do not count, since a single one may fill their allowance. */
    boolean isShortOfMemory() {
        return small.isMostlyTaken() || large.isMostlyTaken();
    }

    private Allowance allowanceFor(Request request) {
        if (request.getLength() > 0 && request.getLength() <= small.largest()) {
            return small;
        }
        String type = requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
        return type.startsWith("multipart/form-data")
                        && request.getHttpURI().getPath().startsWith("/console/")
                ? uploads
                : large;
    }

    private static long within(long wanted, long least, long most) {
        return Math.max(least, Math.min(wanted, most));
    }
}
