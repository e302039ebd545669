package dev.wasl.server.console;

import dev.wasl.core.cases.Cases;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Team;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.config.Operator;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Problems;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Adds the console's routes. A merchant's page cannot be added without the checks of session, merchant, role and CSRF. */
public record ConsoleRouter(
        RoutesConfig routes, ConsoleAuth auth, Environment environment, Activity activity, Cases cases, String prefix) {
    private static final String OF_A_MERCHANT = "/m/{merchant}";
    private static final int MAX_UPLOADS_PER_MERCHANT = 2;

    public ConsoleRouter(
            RoutesConfig routes, ConsoleAuth auth, Environment environment, Activity activity, Cases cases) {
        this(routes, auth, environment, activity, cases, OF_A_MERCHANT);
    }

    /** Adds pages that belong to no one merchant, with the other checks. */
    public ConsoleRouter acrossMerchants() {
        return new ConsoleRouter(routes, auth, environment, activity, cases, "");
    }

    /** Where the operator starts. */
    public static String home(Operator operator) {
        return operator.spanningTeam().isPresent()
                ? "/console/merchants"
                : home(operator.teams().stream()
                        .map(Team::id)
                        .sorted()
                        .findFirst()
                        .orElseThrow(() -> new Problem(403, "forbidden", "")));
    }

    public static String home(String merchant) {
        return "/console/m/" + Form.escape(merchant);
    }

    /** For the pages around the login, which belong to no merchant. */
    public void open(HandlerType method, String path, Consumer<Context> handler) {
        routes.addHttpHandler(method, "/console" + path, http -> {
            // A gateway's widget runs on this origin too, and must not read a console page that it opens in a window.
            http.header("Cross-Origin-Opener-Policy", "same-origin");
            try {
                handler.accept(http);
            } catch (RuntimeException failure) {
                Translator translator = new Translator(auth.messages(http));
                Problems.answer(
                        failure,
                        http,
                        problem -> auth.render(
                                http, problem.status(), "problem", "problem", translator.refusal(failure, problem)));
            }
        });
    }

    public void page(String path, Consumer<ConsoleRequest> show) {
        page(path, Role.VIEWER, show);
    }

    public void page(String path, Role minRole, Consumer<ConsoleRequest> show) {
        open(HandlerType.GET, prefix + path, http -> authorize(http, minRole).ifPresent(show));
    }

    /** If what was sent is refused, the page that holds the form is shown again with the reason. */
    public void action(String path, Role minRole, Consumer<ConsoleRequest> submit, Consumer<ConsoleRequest> showAgain) {
        post(path, minRole, request -> submit(request, submit, showAgain));
    }

    /** A form with a file. Nothing is read until the operator is known, so a stranger's upload takes up no room. */
    public void upload(String path, Role minRole, Consumer<ConsoleRequest> show, Consumer<ConsoleRequest> submit) {
        Map<String, Semaphore> slots = new ConcurrentHashMap<>();
        page(path, minRole, show);
        post(path, minRole, request -> {
            Semaphore slot = slots.computeIfAbsent(request.merchantId(), id -> new Semaphore(MAX_UPLOADS_PER_MERCHANT));
            if (!slot.tryAcquire()) {
                throw new Rejection(Rejection.Code.OVERLOADED, "other files are being sent; try again");
            }
            try {
                if (request.http().req().getContentLengthLong() > Bodies.MAX_UPLOAD_BYTES) {
                    throw new Problem(
                            413, "too_large", request.messages().get("file.too_large", Bodies.MAX_UPLOAD_BYTES >> 20));
                }
                Bodies.receiveUpload(request.http());
                submit(request, submit, show);
            } finally {
                slot.release();
            }
        });
    }

    private void post(String path, Role minRole, Consumer<ConsoleRequest> handler) {
        open(HandlerType.POST, prefix + path, http -> authorize(http, minRole).ifPresent(handler));
    }

    private void submit(ConsoleRequest request, Consumer<ConsoleRequest> submit, Consumer<ConsoleRequest> showAgain) {
        auth.requireOwnForm(request.http());
        try {
            submit.accept(request);
        } catch (Rejection | InvalidField | Problem refused) {
            showAgain.accept(request.refused(
                    new Translator(request.messages()).refusal(refused, Problems.of(refused, request.http()))));
        }
    }

    /** A page that asks for confirmation, and posts to itself. */
    public void form(String path, Role minRole, Consumer<ConsoleRequest> show, Consumer<ConsoleRequest> submit) {
        page(path, minRole, show);
        action(path, minRole, submit, show);
    }

    public void addNotFoundPage() {
        open(HandlerType.GET, "/*", http -> {
            throw Rejection.notFound("page");
        });
    }

    /** Another merchant's pages look the same as pages that do not exist. */
    private Optional<ConsoleRequest> authorize(Context http, Role minRole) {
        Optional<Operator> operator = auth.operator(http);
        if (operator.isEmpty()) {
            String wanted = http.path() + (http.queryString() == null ? "" : "?" + http.queryString());
            boolean repeatable = http.method().equals(HandlerType.GET);
            auth.redirect(http, "/console/login" + (repeatable ? "?next=" + Form.escape(wanted) : "?lapsed=1"));
            return Optional.empty();
        }
        Merchant merchant = prefix.isEmpty()
                ? null
                : environment
                        .merchants()
                        .get()
                        .merchant(http.pathParam("merchant"))
                        .filter(operator.get()::sees)
                        .orElseThrow(() -> Rejection.notFound("page"));
        if (!operator.get().role().includes(minRole)) {
            throw new Problem(403, "forbidden", "");
        }
        return Optional.of(new ConsoleRequest(this, http, operator.get(), merchant, auth.messages(http), null));
    }
}
