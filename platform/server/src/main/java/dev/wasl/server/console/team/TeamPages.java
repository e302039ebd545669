package dev.wasl.server.console.team;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Invitations;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.SecondFactors;
import dev.wasl.core.operators.Team;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.config.Operator;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.console.Operators;
import dev.wasl.server.web.Problem;
import java.util.List;
import java.util.stream.Stream;

/** The same pages serve a merchant's team and one that spans merchants. */
public record TeamPages(Operators operators, Invitations invitations, SecondFactors secondFactors) {
    private static final String TEAM = "/settings/team";

    public void addTo(ConsoleRouter router) {
        router.form(TEAM, Role.ADMIN, this::list, this::invite);
        router.form(TEAM + "/invitations/{id}/revoke", Role.ADMIN, this::list, this::revoke);
        router.form(TEAM + "/{id}", Role.ADMIN, this::show, this::changeRole);
        router.form(TEAM + "/{id}/reset", Role.ADMIN, this::show, this::reset);
        router.form(TEAM + "/{id}/remove", Role.ADMIN, this::confirmRemoval, this::remove);
    }

    private void list(ConsoleRequest request) {
        Team team = request.team();
        List<Operator> people = Stream.concat(
                        operators.inFile().stream()
                                .filter(operator -> operator.teams().contains(team)),
                        operators.members().of(team).stream().map(Operator::of))
                .toList();
        request.render(
                "team/list",
                "people",
                people,
                "withSecondFactor",
                secondFactors.onFor(people.stream().map(Operator::id).toList()),
                "invitations",
                invitations.of(team));
    }

    private void invite(ConsoleRequest request) {
        String name = JoinPages.checkedName(request.text("name"));
        showLink(
                request,
                name,
                invitations.invite(
                        request.team(), role(request), name, request.operator().id(), request.actor()));
    }

    private void revoke(ConsoleRequest request) {
        invitations.revoke(request.team(), request.id(), request.actor());
        request.finish(TEAM, Activity.Action.REVOKE_INVITATION);
    }

    private void show(ConsoleRequest request) {
        request.render("team/member", "member", other(request));
    }

    private void changeRole(ConsoleRequest request) {
        operators.members().changeRole(other(request), role(request), request.actor());
        request.finish(TEAM, Activity.Action.CHANGE_ROLE);
    }

    private void reset(ConsoleRequest request) {
        Member member = other(request);
        showLink(
                request,
                member.name(),
                invitations.reset(member, request.operator().id(), request.actor()));
    }

    private void confirmRemoval(ConsoleRequest request) {
        Member member = other(request);
        request.confirm("settings", "team.remove", member.name(), TEAM + "/" + member.id());
    }

    private void remove(ConsoleRequest request) {
        operators.members().remove(other(request), request.actor());
        request.finish(TEAM, Activity.Action.REMOVE_MEMBER);
    }

    /** Nobody changes their own place, so the last admin stays. */
    private Member other(ConsoleRequest request) {
        if (request.id().equals(request.operator().id())) {
            throw new Problem(403, "yourself", "");
        }
        return operators
                .members()
                .withId(request.id())
                .filter(member -> member.team().equals(request.team()))
                .orElseThrow(() -> Rejection.notFound("member"));
    }

    private static String role(ConsoleRequest request) {
        return EnumNames.of(EnumNames.parse(Role.class, "role", request.text("role")));
    }

    private static void showLink(ConsoleRequest request, String name, Invitations.Link link) {
        request.render("team/link", "name", name, "link", link);
    }
}
