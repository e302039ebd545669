package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.Environment;
import dev.wasl.core.operators.Sessions;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.config.Operator;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.web.Problem;
import io.javalin.http.Context;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The console's cookies. One holds a random token: before login it names no session and only anchors the login form's
 * CSRF token, and a login replaces it, so a token that was planted earlier gains nothing.
 */
public final class ConsoleAuth {
    private static final String LANGUAGE = "wasl_language";
    private static final String FOR_A_YEAR = "; Max-Age=" + Duration.ofDays(365).toSeconds();

    private final Sessions sessions;
    private final IdGenerator ids;
    private final Supplier<Deployment> deployment;
    private final String root;
    private final boolean secure;
    private final String sessionCookie;

    public ConsoleAuth(Sessions sessions, Environment environment, Supplier<Deployment> deployment) {
        this.sessions = sessions;
        this.ids = environment.ids();
        this.deployment = deployment;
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

    public List<Operator> operators() {
        return deployment.get().config().operators();
    }

    public Optional<Operator> operator(Context http) {
        return Optional.ofNullable(http.cookie(sessionCookie))
                .flatMap(sessions::credentialOf)
                .flatMap(credential -> operators().stream()
                        .filter(operator -> operator.credential().equals(credential))
                        .findFirst());
    }

    public void logIn(Context http, Operator operator) {
        endSession(http);
        setCookie(http, sessionCookie, sessions.open(operator.credential()));
    }

    public void logOut(Context http) {
        endSession(http);
        setCookie(http, sessionCookie, "; Max-Age=0");
    }

    private void endSession(Context http) {
        Optional.ofNullable(http.cookie(sessionCookie)).ifPresent(sessions::end);
    }

    public String csrfToken(Context http) {
        String token = http.cookie(sessionCookie);
        if (token == null || token.isEmpty()) {
            token = ids.token();
            setCookie(http, sessionCookie, token);
        }
        return Hashes.fingerprint("csrf " + token);
    }

    public void requireOwnForm(Context http) {
        byte[] sent = requireNonNullElse(http.formParam("csrf"), "").getBytes(UTF_8);
        if (!MessageDigest.isEqual(sent, csrfToken(http).getBytes(UTF_8))) {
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

    private void setCookie(Context http, String name, String value) {
        http.res()
                .addHeader(
                        "Set-Cookie",
                        name + "=" + value + "; Path=/; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : ""));
    }
}
