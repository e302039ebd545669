package dev.wasl.server.console.team;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.SecondFactors;
import dev.wasl.core.operators.Totp;
import dev.wasl.server.config.Operator;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleAuth;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.console.Logins;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.util.List;

/** An operator's own password and second factor. Each change asks for the password, so an open tab is not enough. */
public record ProfilePages(Logins logins, ConsoleAuth auth, SecondFactors secondFactors) {
    private static final String PROFILE = "/profile";

    public void addTo(ConsoleRouter router) {
        router.page(PROFILE, this::show);
        router.form(PROFILE + "/password", Role.VIEWER, this::show, this::changePassword);
        router.form(PROFILE + "/second-factor", Role.VIEWER, this::showSetup, this::turnOn);
        router.form(PROFILE + "/second-factor/off", Role.VIEWER, this::show, this::turnOff);
    }

    private void show(ConsoleRequest request) {
        request.render(
                "profile/page",
                "recoveryCodes",
                secondFactors.recoveryCodesLeft(request.operator().id()));
    }

    private void changePassword(ConsoleRequest request) {
        Member member = auth.operators()
                .members()
                .withId(request.operator().id())
                .orElseThrow(() -> new Problem(403, "forbidden", ""));
        requirePassword(request);
        String hash = logins.passwords().hashChosen(request.text("new"), request.text("again"));
        auth.operators().members().changePassword(member, hash, request.actor());
        auth.logIn(
                request.http(),
                Operator.of(new Member(
                        member.id(),
                        member.name(),
                        new Secret(hash),
                        member.team(),
                        member.role(),
                        member.joinedAt())));
        request.finish(PROFILE, Activity.Action.CHANGE_PASSWORD);
    }

    /** Until it is confirmed, the secret is only in the form. One from a link is ignored, since its sender would know it. */
    private void showSetup(ConsoleRequest request) {
        if (secondFactors.isOn(request.operator().id())) {
            request.redirect(PROFILE);
            return;
        }
        request.requireSecretsKey();
        Totp app = request.problem() == null ? Totp.generate() : sentApp(request);
        String host = URI.create(request.router().environment().urls().base()).getHost();
        request.render(
                "profile/setup", "app", app, "account", request.operator().name() + " (" + host + ")");
    }

    private void turnOn(ConsoleRequest request) {
        requirePassword(request);
        List<String> codes = secondFactors
                .turnOn(request.operator().id(), sentApp(request), request.text("code"))
                .orElseThrow(() -> new Problem(422, "wrong_code", ""));
        auth.endOtherSessions(request.http(), request.operator());
        logins.record(request.http(), request.operator(), Activity.Action.SECOND_FACTOR_ON);
        request.render("profile/codes", "codes", codes);
    }

    private static Totp sentApp(ConsoleRequest request) {
        return new Totp(new Secret(request.text("secret")));
    }

    private void turnOff(ConsoleRequest request) {
        requirePassword(request);
        if (!logins.checkCode(request.http(), request.operator(), request.text("code"))) {
            throw new Problem(422, "wrong_code", "");
        }
        secondFactors.turnOff(request.operator().id());
        logins.record(request.http(), request.operator(), Activity.Action.SECOND_FACTOR_OFF);
        request.finish(PROFILE, Activity.Action.SECOND_FACTOR_OFF);
    }

    private void requirePassword(ConsoleRequest request) {
        if (logins.checkPassword(request.http(), request.operator().name(), request.text("password"))
                .isEmpty()) {
            throw new Problem(422, "wrong_password", "");
        }
    }
}
