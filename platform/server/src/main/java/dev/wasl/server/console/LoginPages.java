package dev.wasl.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.LoginAttempts;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

public record LoginPages(LoginAttempts attempts, Activity activity, ConsoleAuth auth, Passwords passwords) {
    /** Only a page of the console, so that a link to the login cannot lead elsewhere. */
    private static final Pattern RETURN_TO =
            Pattern.compile("/console/m/(?!.*(?i:\\.|%2e){2})[\\w.~%/?=&+*:@-]{1,2000}");

    public void addTo(ConsoleRouter router) {
        router.open(
                HandlerType.GET,
                "",
                http -> redirect(http, auth.operator(http).map(LoginPages::home).orElse("/console/login")));
        router.open(HandlerType.GET, "/login", http -> show(http, 200, "", ""));
        router.open(HandlerType.POST, "/login", this::logIn);
        router.open(HandlerType.POST, "/logout", this::logOut);
    }

    private void logIn(Context http) {
        auth.requireOwnForm(http);
        String name = TypedText.trimmed(requireNonNullElse(http.formParam("name"), ""));
        String address = http.ip();

        if (!attempts.tryAcquire(name, address)) {
            http.header("Retry-After", Long.toString(LoginAttempts.WINDOW.toSeconds()));
            show(http, 429, name, "login.throttled");
            return;
        }
        Optional<Operator> named = auth.operators().stream()
                .filter(each -> each.name().equals(name))
                .findFirst();
        if (!passwords.matches(named.orElse(null), requireNonNullElse(http.formParam("password"), ""))) {
            named.ifPresent(operator -> record(http, operator, Activity.Action.WRONG_PASSWORD));
            show(http, 401, name, "login.wrong");
            return;
        }
        Operator operator = named.orElseThrow();
        attempts.release(name, address);
        record(http, operator, Activity.Action.LOGIN);
        auth.logIn(http, operator);
        redirect(http, next(http).orElseGet(() -> home(operator)));
    }

    private void logOut(Context http) {
        Optional<Operator> operator = auth.operator(http);
        if (operator.isPresent()) {
            auth.requireOwnForm(http);
            auth.logOut(http);
            record(http, operator.get(), Activity.Action.LOGOUT);
        }
        redirect(http, "/console/login");
    }

    private void show(Context http, int status, String name, String error) {
        Pages.render(
                http,
                status,
                "console/login.jte",
                Map.of(
                        "messages", auth.messages(http),
                        "root", auth.root(),
                        "csrf", auth.csrfToken(http),
                        "next",
                                next(http)
                                        .map(path -> "&next=" + Form.escape(path))
                                        .orElse(""),
                        "name", name,
                        "error", auth.operators().isEmpty() ? "login.nobody" : error));
    }

    private static Optional<String> next(Context http) {
        return Optional.ofNullable(http.queryParam("next")).filter(RETURN_TO.asMatchPredicate());
    }

    private static String home(Operator operator) {
        return ConsoleRouter.home(operator.merchants().stream()
                .sorted()
                .findFirst()
                .orElseThrow(() -> new Problem(403, "forbidden", "")));
    }

    private void redirect(Context http, String path) {
        Pages.redirect(http, auth.root() + path);
    }

    private void record(Context http, Operator operator, Activity.Action action) {
        activity.record(
                operator.merchants(), new Activity.Actor(operator.name(), http.ip(), null), action, "", "", List.of());
    }
}
