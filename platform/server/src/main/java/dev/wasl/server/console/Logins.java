package dev.wasl.server.console;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.LoginAttempts;
import dev.wasl.core.operators.SecondFactors;
import dev.wasl.core.operators.Team;
import dev.wasl.server.config.Operator;
import dev.wasl.server.web.Problem;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/** Checks passwords and codes, for the login and for every form that asks for them again. Guesses are limited and logged. */
public record Logins(
        Operators operators,
        Passwords passwords,
        SecondFactors secondFactors,
        LoginAttempts attempts,
        Activity activity) {
    /** Empty if the name or the password is wrong. */
    public Optional<Operator> checkPassword(Context http, String name, String password) {
        acquire(http, LoginAttempts.Limits.ofPassword(name, http.ip()));
        Optional<Operator> named = operators.named(name);
        if (!passwords.matches(named.orElse(null), password)) {
            named.ifPresent(operator -> record(http, operator, Activity.Action.WRONG_PASSWORD));
            return Optional.empty();
        }
        attempts.release(LoginAttempts.Limits.ofPassword(name, http.ip()));
        return named;
    }

    /** Of the operator's app, or a recovery code. */
    public boolean checkCode(Context http, Operator operator, String code) {
        acquire(http, LoginAttempts.Limits.ofCode(operator.id()));
        Optional<SecondFactors.Proof> proof = secondFactors.redeem(operator.id(), code);
        if (proof.isEmpty()) {
            record(http, operator, Activity.Action.WRONG_CODE);
            return false;
        }
        attempts.release(LoginAttempts.Limits.ofCode(operator.id()));
        if (proof.get() == SecondFactors.Proof.RECOVERY_CODE) {
            record(http, operator, Activity.Action.USE_RECOVERY_CODE);
        }
        return true;
    }

    /** In the log of each of the operator's teams. */
    public void record(Context http, Operator operator, Activity.Action action) {
        activity.record(
                operator.teams().stream().map(Team::id).toList(),
                new Activity.Actor(operator.name(), http.ip(), null),
                action,
                "",
                "",
                List.of());
    }

    private void acquire(Context http, LoginAttempts.Limits limits) {
        if (!attempts.tryAcquire(limits)) {
            http.header("Retry-After", Long.toString(LoginAttempts.WINDOW.toSeconds()));
            throw new Problem(429, "throttled", "");
        }
    }
}
