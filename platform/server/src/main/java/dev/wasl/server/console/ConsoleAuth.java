package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.Environment;
import dev.wasl.core.operators.Sessions;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.config.Operator;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Json;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * The console's cookies. One holds a random token: before login it names no session and only anchors the login form's
 * CSRF token, and a login replaces it, so a token that was planted earlier gains nothing.
 */
public final class ConsoleAuth {
    private static final String LANGUAGE = "wasl_language";
    private static final String FOR_A_YEAR = "; Max-Age=" + Duration.ofDays(365).toSeconds();

    /** Marks a session whose password was right, and which opens nothing until its code is right too. */
    private static final String AWAITING_CODE = "awaiting code ";

    private static final Duration TIME_FOR_CODE = Duration.ofMinutes(5);

    private final Sessions sessions;
    private final IdGenerator ids;
    private final Operators operators;
    private final String root;
    private final boolean secure;
    private final String sessionCookie;

    public ConsoleAuth(Sessions sessions, Environment environment, Operators operators) {
        this.sessions = sessions;
        this.ids = environment.ids();
        this.operators = operators;
        URI publicUrl = URI.create(environment.urls().base());
        root = publicUrl.getRawPath();
        secure = "https".equalsIgnoreCase(publicUrl.getScheme());
        // The prefix stops a sibling subdomain from setting it.
        sessionCookie = secure ? "__Host-wasl_console" : "wasl_console";
    }

    /** What a proxy puts before Wasl's paths, with no slash at its end. */
    public String root() {
        return root;
    }

    public Operators operators() {
        return operators;
    }

    public Optional<Operator> operator(Context http) {
        return token(http).flatMap(sessions::credentialOf).flatMap(operators::withCredential);
    }

    Optional<Operator> awaitingCode(Context http) {
        return token(http)
                .flatMap(token -> sessions.credentialOf(token, TIME_FOR_CODE))
                .filter(credential -> credential.startsWith(AWAITING_CODE))
                .flatMap(credential -> operators.withCredential(credential.substring(AWAITING_CODE.length())));
    }

    void awaitCode(Context http, Operator operator) {
        openSession(http, AWAITING_CODE + operator.credential());
    }

    public void logIn(Context http, Operator operator) {
        openSession(http, operator.credential());
    }

    private void openSession(Context http, String credential) {
        endSession(http);
        setCookie(http, sessionCookie, sessions.open(credential));
    }

    public void endOtherSessions(Context http, Operator operator) {
        token(http).ifPresent(token -> sessions.endOthers(operator.credential(), token));
    }

    private Optional<String> token(Context http) {
        return Optional.ofNullable(http.cookie(sessionCookie));
    }

    public void logOut(Context http) {
        endSession(http);
        setCookie(http, sessionCookie, "; Max-Age=0");
    }

    private void endSession(Context http) {
        token(http).ifPresent(sessions::end);
    }

    public String csrfToken(Context http) {
        String token = http.cookie(sessionCookie);
        if (token == null || token.isEmpty()) {
            token = ids.token();
            setCookie(http, sessionCookie, token);
        }
        return Hashes.fingerprint("csrf " + token);
    }

    boolean isOwnForm(Context http) {
        byte[] sent = field(http, "csrf").getBytes(UTF_8);
        return MessageDigest.isEqual(sent, csrfToken(http).getBytes(UTF_8));
    }

    public void requireOwnForm(Context http) {
        if (!isOwnForm(http)) {
            throw new Problem(403, "stale_form", "");
        }
    }

    /** A {@code lang} parameter on any page chooses the language from then on. */
    public Messages messages(Context http) {
        Optional<Language> chosen = Language.chosenIn(http);
        chosen.ifPresent(language -> setCookie(http, LANGUAGE, language.code() + FOR_A_YEAR));
        return new Messages(
                "console",
                chosen.or(() -> Language.of(http.cookie(LANGUAGE))).orElseGet(() -> Language.acceptedBy(http)));
    }

    /** For a page outside the console's frame. The template also gets {@code messages} and {@code root}. */
    public void render(Context http, int status, String template, Object... parameters) {
        Map<String, Object> named = Json.object(parameters);
        named.putAll(Map.of("messages", messages(http), "root", root));
        Pages.render(http, status, "console/" + template + ".jte", named);
    }

    /** Goes to a path that starts at the host's root. */
    public void redirect(Context http, String path) {
        Pages.redirect(http, root + path);
    }

    /** A posted field, or empty text. */
    public static String field(Context http, String name) {
        return http.method().equals(HandlerType.POST) ? requireNonNullElse(http.formParam(name), "") : "";
    }

    private void setCookie(Context http, String name, String value) {
        http.res()
                .addHeader(
                        "Set-Cookie",
                        name + "=" + value + "; Path=/; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : ""));
    }
}
