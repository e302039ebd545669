package dev.wasl.server.web;

import dev.wasl.core.database.Database;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Names;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import gg.jte.TemplateException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every error as {@code application/problem+json}. */
public final class Problems {
    static final String CONTENT_TYPE = "application/problem+json";
    public static final String RETRY_AFTER = "2";
    static final String DEFECT = "Wasl failed, and has logged why";

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private static final Pattern PAYMENT = Pattern.compile("pay_[0-9A-Z]{26}");

    private Problems() {}

    public static void addTo(RoutesConfig routes) {
        routes.before(TextGuard::check);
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
        } else if (failure instanceof Refusal refusal) {
            return new Problem(
                    statusOf(refusal.code()), Names.of(refusal.code()), String.valueOf(refusal.getMessage()));
        } else if (failure instanceof InvalidField invalid) {
            return new Problem(422, "invalid_field", String.valueOf(invalid.getMessage()));
        } else if (failure instanceof HttpResponseException routing) {
            HttpStatus status = HttpStatus.forStatus(routing.getStatus());
            return new Problem(
                    routing.getStatus(),
                    Names.of(status),
                    status == HttpStatus.NOT_FOUND ? "there is no such route" : status.getMessage());
        } else if (failure instanceof DataAccessException || failure instanceof TimeoutException) {
            LOG.atWarn().addKeyValue("payment", payment).log("A request got 503: {}", Database.describe(failure));
            return new Problem(503, "overloaded", "the database did not confirm it; try again");
        }
        LOG.atError().addKeyValue("payment", payment).setCause(failure).log("{} failed", route.get());
        return new Problem(statusOfDefect, "internal", DEFECT);
    }

    private static void answer(Exception thrown, Context http) {
        Throwable failure = unwrapped(thrown);
        Problem problem = of(failure, http);
        if (problem.status() == 503) {
            http.header("Retry-After", RETRY_AFTER);
        }
        Replies.json(
                http,
                problem.status(),
                body(problem, failure instanceof InvalidField invalid ? invalid.field() : null));
        http.contentType(CONTENT_TYPE);
    }

    static Map<String, Object> body(Problem problem, @Nullable String field) {
        return Json.object(
                "title",
                HttpStatus.forStatus(problem.status()).getMessage(),
                "status",
                problem.status(),
                "code",
                problem.code(),
                "detail",
                problem.getMessage(),
                "field",
                field);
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

    private static int statusOf(Refusal.Code code) {
        return switch (code) {
            case NOT_FOUND -> 404;
            case ORDER_PAID, INVALID_STATE, INSUFFICIENT_FUNDS, REFERENCE_TAKEN -> 409;
            case IDEMPOTENCY_CONFLICT, REFUND_TOO_LARGE -> 422;
            case OVERLOADED -> 503;
        };
    }
}
