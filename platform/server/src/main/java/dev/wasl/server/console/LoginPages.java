package dev.wasl.server.console;

import static dev.wasl.server.console.ConsoleAuth.field;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Optional;
import java.util.regex.Pattern;

public record LoginPages(Logins logins, ConsoleAuth auth) {
    /** Only a page of the console, so that a link to the login cannot lead elsewhere. */
    private static final Pattern RETURN_TO = Pattern.compile("/console/(?!.*(?i:\\.|%2e){2})[\\w.~%/?=&+*:@-]{1,2000}");

    public void addTo(ConsoleRouter router) {
        router.open(
                HandlerType.GET,
                "",
                http -> auth.redirect(
                        http, auth.operator(http).map(ConsoleRouter::home).orElse("/console/login")));
        router.open(HandlerType.GET, "/login", http -> show(http, "login", 200, ""));
        router.open(HandlerType.POST, "/login", http -> submit(http, "login", () -> logIn(http)));
        router.open(
                HandlerType.GET,
                "/login/code",
                http -> awaitingCode(http).ifPresent(operator -> show(http, "code", 200, "")));
        router.open(
                HandlerType.POST,
                "/login/code",
                http -> awaitingCode(http).ifPresent(operator -> submit(http, "code", () -> takeCode(http, operator))));
        router.open(HandlerType.POST, "/logout", this::logOut);
    }

    private void submit(Context http, String form, Runnable check) {
        auth.requireOwnForm(http);
        try {
            check.run();
        } catch (Problem refused) {
            show(http, form, refused.status(), "problem." + refused.code());
        }
    }

    private void logIn(Context http) {
        Operator operator = logins.checkPassword(http, name(http), field(http, "password"))
                .orElseThrow(() -> new Problem(401, "wrong_login", ""));
        if (logins.secondFactors().isOn(operator.id())) {
            auth.awaitCode(http, operator);
            auth.redirect(http, "/console/login/code" + nextQuery(http, "?"));
        } else {
            admit(http, operator);
        }
    }

    private Optional<Operator> awaitingCode(Context http) {
        Optional<Operator> operator = auth.awaitingCode(http);
        if (operator.isEmpty()) {
            auth.redirect(http, "/console/login" + nextQuery(http, "?"));
        }
        return operator;
    }

    private void takeCode(Context http, Operator operator) {
        if (!logins.checkCode(http, operator, field(http, "code"))) {
            throw new Problem(401, "wrong_code", "");
        }
        admit(http, operator);
    }

    private void admit(Context http, Operator operator) {
        logins.record(http, operator, Activity.Action.LOGIN);
        auth.logIn(http, operator);
        auth.redirect(http, next(http).orElseGet(() -> ConsoleRouter.home(operator)));
    }

    /** An old tab's form has an earlier session's token. Unless the browser says that the page is Wasl's, it asks again. */
    private void logOut(Context http) {
        Optional<Operator> operator = auth.operator(http);
        if (operator.isPresent()) {
            if (!auth.isOwnForm(http) && !"same-origin".equals(http.header("Sec-Fetch-Site"))) {
                show(http, "logout", 403, "");
                return;
            }
            auth.logOut(http);
            logins.record(http, operator.get(), Activity.Action.LOGOUT);
        }
        auth.redirect(http, "/console/login");
    }

    private void show(Context http, String form, int status, String error) {
        String shown = auth.operators().isEmpty()
                ? "login.nobody"
                : error.isEmpty() && http.queryParam("lapsed") != null ? "login.lapsed" : error;
        auth.render(
                http,
                status,
                "login",
                "csrf",
                auth.csrfToken(http),
                "form",
                form,
                "next",
                nextQuery(http, "&"),
                "name",
                name(http),
                "error",
                shown);
    }

    private static String name(Context http) {
        return TypedText.trimmed(field(http, "name"));
    }

    private static Optional<String> next(Context http) {
        return Optional.ofNullable(http.queryParam("next")).filter(RETURN_TO.asMatchPredicate());
    }

    private static String nextQuery(Context http, String separator) {
        return next(http).map(path -> separator + "next=" + Form.escape(path)).orElse("");
    }
}
