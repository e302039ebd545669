package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Invitations;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.Team;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** A shop, with an operator of each role who is named after it, and the operator "stranger" of another shop. Closing verifies the books. */
final class Staff implements AutoCloseable {
    static final String PASSWORD = "a long test password";

    final Rig rig;
    final Shop shop;
    final Shop other;

    Staff(Map<String, Object> settings) {
        rig = new Rig(TestDatabase.fresh(), settings);
        shop = rig.addShop();
        other = rig.addShop();
        employ(usual());
    }

    List<Map<String, Object>> usual() {
        return List.of(
                operator("viewer", "viewer", shop),
                operator("support", "support", shop),
                operator("accountant", "accountant", shop),
                operator("admin", "admin", shop),
                operator("stranger", "admin", other));
    }

    /** The hash is a quick one, and the same each time. */
    static Map<String, Object> operator(String name, String role, Shop of) {
        return Json.object(
                "name",
                name,
                "password_hash",
                BCrypt.hashpw(PASSWORD, "$2a$04$" + "u".repeat(22)),
                "role",
                role,
                "merchants",
                List.of(of.id()));
    }

    void employ(List<Map<String, Object>> operators) {
        rig.reconfigure(config -> config.put("operators", operators));
    }

    String path(String page) {
        return "/console/m/" + shop.id() + page;
    }

    Visitor visitor(String name) {
        Visitor visitor = new Visitor(rig.url());
        assertThat(visitor.logIn(name, PASSWORD).statusCode()).isEqualTo(303);
        return visitor;
    }

    /** Joins without the page, whose hash is slow. */
    Member member(String name, String role, String team) {
        Invitations invitations = rig.core().invitations();
        URI link = invitations
                .invite(new Team(team), role, name, null, new Activity.Actor("test", "", null))
                .url();
        Invitations.Invitation invitation = invitations
                .withToken(link.getPath().substring(Invitations.PATH.length()))
                .orElseThrow();
        return invitations.accept(invitation, name, BCrypt.hashpw(PASSWORD, BCrypt.gensalt(4)), "");
    }

    /** The id of a payment of 150.00 for which 100.00 arrived. */
    String mismatch() {
        FakeGateway.Foreign checkout = shop.gateway("stripe").openForeign(Money.of(10_000, "EGP"));
        String payment = shop.create("stripe", "gateway_reference", checkout.gatewayReference());
        shop.gateway("stripe").till().attempt(checkout.sale().number(), Transaction.Status.SUCCEEDED);
        shop.hearAll();
        return payment;
    }

    @Override
    public void close() {
        try (rig) {
            rig.assertVerifies();
        }
    }
}
