package dev.wasl.server.web;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.UnreadableRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import gg.jte.TemplateException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every error as {@code application/problem+json}. */
public final class Problems {
    private static final String DEFECT = "Wasl failed, and has logged why";

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private static final Pattern PAYMENT = Pattern.compile("pay_[0-9A-Z]{26}");

    private Problems() {}

    public static void addTo(RoutesConfig routes) {
        routes.exception(Exception.class, Problems::answer);
        routes.exception(HttpResponseException.class, Problems::answer);
    }

    /** What a failure means to the caller. One that is a defect of Wasl's is logged. */
    public static Problem of(Throwable failure, Context http) {
        return of(unwrapped(failure), () -> http.method() + " " + http.endpoint().path, paymentIn(http), 500);
    }

    /** Even a defect is a 503 here, which every gateway takes as a reason to send it again. */
    public static Problem ofNotice(Throwable failure, String route) {
        return of(unwrapped(failure), () -> route, "", 503);
    }

    private static Problem of(Throwable failure, Supplier<String> route, String payment, int statusOfDefect) {
        if (failure instanceof Problem problem) {
            return problem;
        } else if (failure instanceof Rejection refusal) {
            return new Problem(
                    statusOf(refusal.code()), EnumNames.of(refusal.code()), String.valueOf(refusal.getMessage()));
        } else if (failure instanceof InvalidField invalid) {
            List<InvalidField> all = Fields.apart(invalid);
            return new Problem(
                    422,
                    "invalid_field",
                    all.stream().map(InvalidField::getMessage).collect(Collectors.joining("; ")),
                    all.stream().map(InvalidField::field).toList());
        } else if (failure instanceof HttpResponseException routing) {
            HttpStatus status = HttpStatus.forStatus(routing.getStatus());
            return new Problem(
                    routing.getStatus(),
                    EnumNames.of(status),
                    status == HttpStatus.NOT_FOUND ? "there is no such route" : status.getMessage());
        } else if (failure instanceof UnreadableRecord unreadable && unreadable.isNewer()) {
            return new Problem(
                    503, "overloaded", "a newer Wasl changed this order, and this host is not upgraded yet; try again");
        } else if (failure instanceof DataAccessException || failure instanceof TimeoutException) {
            String cause = failure instanceof TimeoutException ? "no answer in time" : Database.describe(failure);
            LOG.atWarn().addKeyValue("payment", payment).log("A request got 503: {}", cause);
            return new Problem(503, "overloaded", "the database did not confirm it; try again");
        }
        LOG.atError().addKeyValue("payment", payment).setCause(failure).log("{} failed", route.get());
        return new Problem(statusOfDefect, "internal", DEFECT);
    }

    private static void answer(Exception failure, Context http) {
        answer(failure, http, problem -> {});
    }

    /** The page, if there is one, replaces the JSON. A download or a list that broke off must not end as if it were whole. */
    public static void answer(Exception failure, Context http, Consumer<Problem> page) {
        Problem problem = of(failure, http);
        if (http.res().isCommitted() || http.res().containsHeader("Content-Disposition")) {
            Streaming.abort(http);
        } else {
            http.res().resetBuffer();
            BufferedResponse.of(problem).send(http);
            page.accept(problem);
        }
    }

    /** Answers what never reaches a route. */
    static Request.Handler errorHandler(RequestMetrics metrics) {
        return (request, response, callback) -> {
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
                    ? DEFECT
                    : Excerpt.of(String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE)));
            metrics.refused(status);
            BufferedResponse.of(new Problem(status, code, detail)).send(response, callback);
            return true;
        };
    }

    private static Throwable unwrapped(Throwable thrown) {
        return (thrown instanceof CompletionException || thrown instanceof TemplateException)
                        && thrown.getCause() != null
                ? unwrapped(thrown.getCause())
                : thrown;
    }

    private static String paymentIn(Context http) {
        Matcher id = PAYMENT.matcher(http.path());
        return id.find() ? id.group() : "";
    }

    private static int statusOf(Rejection.Code code) {
        return switch (code) {
            case NOT_FOUND -> 404;
            case ORDER_PAID,
                    ORDER_AUTHORIZED,
                    INVALID_STATE,
                    INSUFFICIENT_FUNDS,
                    REFERENCE_TAKEN,
                    ALREADY_EXISTS,
                    MERCHANT_SUSPENDED,
                    RESTORE_UNRESOLVED -> 409;
            case IDEMPOTENCY_CONFLICT, REFUND_TOO_LARGE -> 422;
            case OVERLOADED -> 503;
        };
    }
}
