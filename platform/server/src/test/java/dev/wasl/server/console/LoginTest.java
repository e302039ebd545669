package dev.wasl.server.console;

import static dev.wasl.server.console.Staff.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.operators.LoginAttempts;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.security.crypto.bcrypt.BCrypt;

class LoginTest {
    @AutoClose
    private static final Staff staff = new Staff(Map.of("public_url", "https://pay.example.com"));

    private static final String secondHost = staff.rig.addHost().localUrl();
    private static final String home = staff.path("");

    @BeforeEach
    void startAfresh() {
        staff.employ(staff.usual());
        staff.rig.clock().advance(LoginAttempts.WINDOW);
    }

    @Test
    void aLoginSetsASafeCookieThatEveryHostKnowsUntilLogout() {
        Visitor visitor = new Visitor(staff.rig.url());
        Map<String, Object> form = visitor.form("/console/login", "name", "admin", "password", PASSWORD);
        Visitor before = visitor.at(secondHost);

        assertThat(visitor.post("/console/login", form)
                        .headers()
                        .firstValue("Set-Cookie")
                        .orElseThrow())
                .startsWith("__Host-")
                .contains("HttpOnly", "Secure", "SameSite=Lax");
        Visitor elsewhere = visitor.at(secondHost);
        assertThat(elsewhere
                        .get(home)
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'");
        assertThat(before.get(home).statusCode()).isEqualTo(303);

        visitor.post("/console/logout", visitor.form(home));
        assertThat(elsewhere.get(home).statusCode()).isEqualTo(303);
    }

    @Test
    void aLoginLeadsToThePageThatWasWantedAndOnlyWithinTheConsole() {
        Visitor visitor = new Visitor(staff.rig.url());
        String login = location(visitor.get(home + "/payments?q=A%201"));
        assertThat(location(visitor.post(login, visitor.form(login, "name", "admin", "password", PASSWORD))))
                .isEqualTo(home + "/payments?q=A%201");

        String away = "/console/login?next=//elsewhere.example";
        assertThat(location(visitor.post(away, visitor.form(away, "name", "admin", "password", PASSWORD))))
                .isEqualTo(home);
    }

    @Test
    void wrongPasswordsAreThrottledAcrossHostsAndRecorded() {
        for (int i = 0; i < 5; i++) {
            Visitor visitor = new Visitor(i % 2 == 0 ? secondHost : staff.rig.url());
            assertThat(visitor.logIn("viewer", "not the password").statusCode()).isEqualTo(401);
        }
        assertThat(new Visitor(secondHost).logIn("viewer", PASSWORD).statusCode())
                .isEqualTo(429);
        assertThat(staff.visitor("admin").read(home + "/activity"))
                .contains("Wrong password")
                .doesNotContain("not the password");

        staff.rig.clock().advance(LoginAttempts.WINDOW);
        for (int i = 0; i < 7; i++) {
            assertThat(new Visitor(secondHost).logIn("viewer", PASSWORD).statusCode())
                    .isEqualTo(303);
        }
    }

    @Test
    void anUnknownNameOrAMissingCsrfTokenLetsNobodyIn() {
        Visitor visitor = new Visitor(secondHost);
        assertThat(visitor.logIn("nobody", PASSWORD).statusCode()).isEqualTo(401);
        assertThat(visitor.logIn("admin", PASSWORD.repeat(9)).statusCode()).isEqualTo(401);
        assertThat(visitor.post("/console/login", Map.of("name", "admin", "password", PASSWORD))
                        .statusCode())
                .isEqualTo(403);
        assertThat(location(visitor.get("/console"))).isEqualTo("/console/login");
    }

    @Test
    void removingAnOperatorOrChangingTheirPasswordEndsTheirSessionsForGood() {
        Visitor removed = staff.visitor("viewer");
        Visitor changed = staff.visitor("accountant");
        Visitor demoted = staff.visitor("admin");
        Map<String, Object> renewed = Staff.operator("accountant", "accountant", staff.shop);
        renewed.put("password_hash", BCrypt.hashpw("another password", BCrypt.gensalt(4)));

        staff.employ(List.of(renewed, Staff.operator("admin", "viewer", staff.shop)));
        assertThat(changed.get(home).statusCode()).isEqualTo(303);
        assertThat(demoted.get(home + "/activity").statusCode()).isEqualTo(403);

        staff.employ(staff.usual());
        assertThat(removed.get(home).statusCode()).isEqualTo(303);
    }

    @Test
    void aSessionEndsAfterTwoIdleHoursOrTwelveInAll() {
        Visitor idle = staff.visitor("viewer");
        Visitor busy = staff.visitor("viewer");
        for (int hour = 1; hour <= 12; hour++) {
            staff.rig.clock().advance(Duration.ofHours(1));
            assertThat(busy.get(home + "/cases").statusCode()).isEqualTo(hour < 12 ? 200 : 303);
            if (hour == 2) {
                assertThat(idle.get(home).statusCode()).isEqualTo(303);
            }
        }
    }

    @Test
    void aFreshHashOpensTheConsoleAndAShortPasswordIsRefused() {
        Map<String, Object> operator = Staff.operator("منى", "viewer", staff.shop);
        operator.put("password_hash", Passwords.hash("كلمة سر طويلة"));
        staff.employ(List.of(operator));

        assertThat(new Visitor(secondHost).logIn("منى", "كلمة سر طويلة").statusCode())
                .isEqualTo(303);
        assertThatThrownBy(() -> Passwords.hash("short")).hasMessageContaining("at least 10 characters");
    }

    private static String location(HttpResponse<?> response) {
        return response.headers().firstValue("Location").orElseThrow();
    }
}
