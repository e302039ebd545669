package dev.wasl.server.web;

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

    private final BooleanSupplier behind;
    private final Allowance small;
    private final Allowance large;

    Admission(BooleanSupplier behind, long heap, Duration patience) {
        this.behind = behind;
        small = new Allowance(64 << 10, patience, within(heap / 16, MIB, 64 * MIB));
        // JSON can take thirty times its size once parsed, and some signatures are inside it.
        large = new Allowance(Bodies.MAX_BYTES, patience, within(heap / 128, 2 * MIB, 64 * MIB));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = request.getHttpURI().getPath();
        boolean hasBody = request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
        if (behind.getAsBoolean() && !NEVER_SHED.contains(path)) {
            Response.writeError(request, response, callback, 503, "too many requests are waiting; try again");
        } else if (hasBody && !Bodies.isStreamed(path)) {
            new Arrival(request, response, callback, allowanceFor(request), getHandler()).run();
        } else {
            return super.handle(request, response, callback);
        }
        return true;
    }

    boolean isShortOfMemory() {
        return small.isMostlyTaken() || large.isMostlyTaken();
    }

    private Allowance allowanceFor(Request request) {
        return request.getLength() > 0 && request.getLength() <= small.largest() ? small : large;
    }

    private static long within(long wanted, long least, long most) {
        return Math.max(least, Math.min(wanted, most));
    }
}
