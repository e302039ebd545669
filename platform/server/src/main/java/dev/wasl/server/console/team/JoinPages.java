package dev.wasl.server.console.team;

import static dev.wasl.server.console.ConsoleAuth.field;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.operators.Invitations;
import dev.wasl.core.operators.Invitations.Invitation;
import dev.wasl.core.operators.Member;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator;
import dev.wasl.server.console.ConsoleAuth;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.console.Passwords;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.InvalidField;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Optional;
import java.util.function.Supplier;

/** Where an invitation leads. Opening it changes nothing, so a chat app's preview does not use it up. */
public record JoinPages(Invitations invitations, ConsoleAuth auth, Passwords passwords, Supplier<Merchants> merchants) {
    public void addTo(ConsoleRouter router) {
        router.open(HandlerType.GET, "/join/{token}", http -> {
            Invitation invitation = invitation(http);
            show(http, 200, invitation, invitation.name(), "");
        });
        router.open(HandlerType.POST, "/join/{token}", this::submit);
    }

    private Invitation invitation(Context http) {
        return invitations
                .withToken(http.pathParam("token"))
                .filter(this::stillStands)
                .orElseThrow(() -> new Problem(404, "dead_link", ""));
    }

    /** A link gives no more than its maker could give now. */
    private boolean stillStands(Invitation invitation) {
        String inviter = invitation.inviter();
        if (inviter == null) {
            return !invitation.first() || auth.operators().isEmpty();
        }
        Optional<Merchant> merchant = merchants.get().merchant(invitation.team().id());
        return auth.operators()
                .withId(inviter)
                .filter(operator -> operator.role() == Operator.Role.ADMIN)
                .filter(operator -> operator.teams().contains(invitation.team())
                        || merchant.filter(operator::sees).isPresent())
                .isPresent();
    }

    private void submit(Context http) {
        Invitation invitation = invitation(http);
        auth.requireOwnForm(http);
        String name = invitation.member() == null ? field(http, "name") : invitation.name();
        try {
            Operator operator = Operator.of(accept(http, invitation, name));
            auth.logIn(http, operator);
            auth.redirect(http, ConsoleRouter.home(operator));
        } catch (Problem refused) {
            show(http, refused.status(), invitation, name, "problem." + refused.code());
        }
    }

    private Member accept(Context http, Invitation invitation, String typedName) {
        String name = checkedName(typedName);
        Problem taken = new Problem(409, "name_taken", "");
        if (auth.operators().fileHasNameLike(name)) {
            throw taken;
        }
        String hash = passwords.hashChosen(field(http, "password"), field(http, "again"));
        try {
            return invitations.accept(invitation, name, hash, http.ip());
        } catch (InvalidField e) {
            throw taken;
        }
    }

    static String checkedName(String typed) {
        String name = TypedText.trimmed(typed).replaceAll(" +", " ");
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._@+-]{0,63}")) {
            throw new Problem(422, "bad_name", "");
        }
        return name;
    }

    private void show(Context http, int status, Invitation invitation, String name, String error) {
        String merchant = merchants
                .get()
                .merchant(invitation.team().id())
                .map(each -> each.brand().name())
                .orElse(invitation.team().id());
        auth.render(
                http,
                status,
                "team/join",
                "csrf",
                auth.csrfToken(http),
                "invitation",
                invitation,
                "team",
                invitation.team().partner().orElse(merchant),
                "name",
                name,
                "error",
                error);
    }
}
