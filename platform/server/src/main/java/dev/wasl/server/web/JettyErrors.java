package dev.wasl.server.web;

import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Excerpt;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Answers what never reaches a route, in the same form as every other error. */
record JettyErrors(Traffic traffic) implements Request.Handler {
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        String code = switch (status) {
            case 408 -> "timeout";
            case 413, 414, 431 -> "too_large";
            case 500 -> "internal";
            case 503 -> "overloaded";
            default -> "malformed";
        };
        // The message of a defect is an exception's own text.
        String detail = status == 500
                ? Problems.DEFECT
                : Excerpt.of(String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE)));
        traffic.refused(status);
        if (status == 503) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, Problems.RETRY_AFTER);
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, Problems.CONTENT_TYPE);
        response.write(
                true, ByteBuffer.wrap(Codec.show(Problems.body(new Problem(status, code, detail), null))), callback);
        return true;
    }
}
