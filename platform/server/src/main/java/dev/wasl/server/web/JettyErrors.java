package dev.wasl.server.web;

import dev.wasl.core.text.Excerpt;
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
        Answer.of(new Problem(status, code, detail)).send(response, callback);
        return true;
    }
}
