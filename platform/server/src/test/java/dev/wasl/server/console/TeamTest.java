package dev.wasl.server.console;

import static dev.wasl.core.schema.Tables.INVITATIONS;
import static dev.wasl.core.schema.Tables.SECOND_FACTORS;
import static dev.wasl.server.console.Staff.PASSWORD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.operators.LoginAttempts;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.Totp;
import dev.wasl.server.cli.Run;
import dev.wasl.spi.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeamTest {
    private static final String CODE = "/console/login/code";
    private static final String SETUP = "/console/profile/second-factor";

    @AutoClose
    private static final Staff staff = new Staff(Map.of());

    private static final String team = staff.path("/settings/team");

    private record Phone(Totp app, List<String> recoveryCodes) {
        String code() {
            return app.codeAt(staff.rig.clock().instant());
        }
    }

    @BeforeEach
    void startAfresh() {
        staff.employ(staff.usual());
        staff.rig.clock().advance(LoginAttempts.WINDOW);
    }

    @Test
    void anInvitationMakesOneMemberWithItsRoleAndMerchant() {
        Visitor admin = staff.visitor("admin");
        String link = linkIn(admin.submit(team, "name", "منى", "role", "support"));
        assertThat(admin.read(team)).contains("منى").doesNotContain(link);
        assertThat(staff.rig
                        .core()
                        .database()
                        .<String>read(sql -> sql.fetch(INVITATIONS).formatCSV()))
                .doesNotContain(link.substring(link.lastIndexOf('/') + 1));

        Visitor mona = stranger();
        assertThat(join(mona, link, "ADMIN", PASSWORD, PASSWORD).body()).contains("That name is taken");
        assertThat(join(mona, link, "partner:acme", PASSWORD, PASSWORD).statusCode())
                .isEqualTo(422);
        assertThat(join(mona, link, "منى", PASSWORD, "another password").body()).contains("differ");
        assertThat(join(mona, link, "منى", "short", "short").body()).contains("10 to 72");
        assertThat(join(mona, link, "منى", PASSWORD, PASSWORD).headers().firstValue("Location"))
                .contains(staff.path(""));

        assertThat(mona.get(staff.path("/links/new")).statusCode()).isEqualTo(200);
        assertThat(mona.get(team).statusCode()).isEqualTo(403);
        assertThat(mona.get("/console/m/" + staff.other.id()).statusCode()).isEqualTo(404);
        assertThat(stranger().get(link).statusCode()).isEqualTo(404);
        assertThat(admin.read(staff.path("/activity")))
                .containsSubsequence("Joined the team", "Invited someone", "Support");
    }

    @Test
    void aLinkDiesWithTimeWithdrawalARepeatOrItsMakersRole() {
        Visitor admin = staff.visitor("admin");
        String replaced = linkIn(admin.submit(team, "name", "twice", "role", "admin"));
        String withdrawn = linkIn(admin.submit(team, "name", "twice", "role", "admin"));
        String orphaned = linkIn(admin.submit(team, "name", "orphan", "role", "admin"));
        String id = staff.rig
                .core()
                .invitations()
                .withToken(withdrawn.substring(withdrawn.lastIndexOf('/') + 1))
                .orElseThrow()
                .id();
        admin.post(team + "/invitations/" + id + "/revoke", admin.form(team));
        assertThat(List.of(replaced, withdrawn, orphaned))
                .map(link -> stranger().get(link).statusCode())
                .containsExactly(404, 404, 200);

        staff.employ(List.of(Staff.operator("admin", "accountant", staff.shop)));
        assertThat(stranger().get(orphaned).statusCode()).isEqualTo(404);
        staff.employ(staff.usual());
        staff.rig.clock().advance(Duration.ofDays(7));
        assertThat(stranger().get(orphaned).body()).contains("has expired");
    }

    @Test
    void aNewRoleAppliesAtOnceAndRemovalEndsSessions() {
        Member member = staff.member("omar", "admin", staff.shop.id());
        String page = team + "/" + member.id();
        Visitor omar = staff.visitor("omar");
        Visitor admin = staff.visitor("admin");
        assertThat(omar.post(page + "/remove", omar.form(team)).statusCode()).isEqualTo(403);
        Visitor outsider = staff.visitor("stranger");
        String theirs = "/console/m/" + staff.other.id() + "/settings/team";
        for (String action : List.of("", "/reset", "/remove")) {
            assertThat(outsider.post(theirs + "/" + member.id() + action, outsider.form(theirs, "role", "viewer"))
                            .statusCode())
                    .isEqualTo(404);
        }

        staff.employ(List.of(Staff.operator("admin", "admin", staff.shop)));
        assertThat(omar.get(team).statusCode()).isEqualTo(200);
        admin.submit(page, "role", "viewer");
        assertThat(omar.get(team).statusCode()).isEqualTo(403);
        admin.submit(page + "/remove");
        staff.member("omar", "admin", staff.shop.id());
        assertThat(omar.get(staff.path("")).statusCode()).isEqualTo(303);
    }

    @Test
    void aSecondFactorIsAskedForAndEachCodeWorksOnce() {
        staff.member("laila", "viewer", staff.shop.id());
        Visitor elsewhere = staff.visitor("laila");
        Phone phone = turnOn(staff.visitor("laila"));
        assertThat(elsewhere.get(staff.path("")).statusCode()).isEqualTo(303);
        assertThat(staff.rig
                        .core()
                        .database()
                        .<List<String>>read(sql -> sql.fetch(SECOND_FACTORS)
                                .map(row -> new String(row.getSecret(), ISO_8859_1) + List.of(row.getRecoveryCodes()))))
                .noneMatch(row -> row.contains(phone.app().secret().reveal())
                        || row.contains(phone.recoveryCodes().get(0).replace("-", "")));

        Visitor halfway = staff.visitor("laila");
        assertThat(List.of(staff.path(""), "/console/profile"))
                .allMatch(page -> halfway.get(page).statusCode() == 303);
        assertThat(halfway.submit(CODE, "code", phone.code()).statusCode())
                .as("the code that turned it on")
                .isEqualTo(401);
        staff.rig.clock().advance(Duration.ofSeconds(30));
        assertThat(halfway.submit(CODE, "code", phone.code()).statusCode()).isEqualTo(303);
        assertThat(halfway.get(staff.path("")).statusCode()).isEqualTo(200);
        assertThat(logIn("laila", phone.code())).isEqualTo(401);

        assertThat(logIn("laila", phone.recoveryCodes().get(0))).isEqualTo(303);
        assertThat(logIn("laila", phone.recoveryCodes().get(0))).isEqualTo(401);
        assertThat(halfway.read("/console/profile")).contains("Recovery codes left: 7");

        Visitor slow = staff.visitor("laila");
        staff.rig.clock().advance(Duration.ofMinutes(5));
        assertThat(slow.get(CODE).statusCode()).isEqualTo(303);
    }

    @Test
    void guessingCodesIsThrottledAndTurningItOffNeedsBothFactors() {
        Visitor viewer = staff.visitor("viewer");
        Phone phone = turnOn(viewer);
        staff.rig.clock().advance(Duration.ofMinutes(2));
        String stale = phone.app().codeAt(staff.rig.clock().instant().minusSeconds(60));
        for (int i = 0; i < 5; i++) {
            assertThat(logIn("viewer", stale)).isEqualTo(401);
        }
        assertThat(logIn("viewer", phone.code())).isEqualTo(429);

        staff.rig.clock().advance(LoginAttempts.WINDOW);
        assertThat(List.of(
                        List.of("not the password", phone.code()),
                        List.of(PASSWORD, stale),
                        List.of(PASSWORD, phone.code())))
                .map(typed -> viewer.post(
                                SETUP + "/off",
                                viewer.form("/console/profile", "password", typed.get(0), "code", typed.get(1)))
                        .statusCode())
                .containsExactly(422, 422, 303);
        assertThat(staff.visitor("viewer").get(staff.path("")).statusCode()).isEqualTo(200);
    }

    @Test
    void anAdminsResetLetsInOneWhoLostTheirPhone() {
        Member member = staff.member("hana", "accountant", staff.shop.id());
        Visitor lostPhone = staff.visitor("hana");
        turnOn(lostPhone);
        Visitor admin = staff.visitor("admin");
        String link = linkIn(admin.post(team + "/" + member.id() + "/reset", admin.form(team)));

        Visitor hana = stranger();
        join(hana, link, "another name", "a new password", "a new password");
        assertThat(hana.read("/console/profile")).contains("hana", "Accountant", "id=\"turn-on\"");
        assertThat(lostPhone.get(staff.path("")).statusCode()).isEqualTo(303);
    }

    @Test
    void changingAPasswordNeedsTheOldOneAndEndsOtherSessions() {
        staff.member("tarek", "viewer", staff.shop.id());
        Visitor elsewhere = staff.visitor("tarek");
        Visitor tarek = staff.visitor("tarek");
        assertThat(List.of("not the password", PASSWORD))
                .map(old -> tarek.post(
                                "/console/profile/password",
                                tarek.form(
                                        "/console/profile",
                                        "password",
                                        old,
                                        "new",
                                        "a new password",
                                        "again",
                                        "a new password"))
                        .statusCode())
                .containsExactly(422, 303);
        assertThat(List.of(tarek, elsewhere))
                .map(each -> each.get(staff.path("")).statusCode())
                .containsExactly(200, 303);
    }

    @Test
    @Tag("slow")
    void aMerchantsOwnAdminDoesNotSeeTheHostsRefusedPlugins(@TempDir Path plugins) throws IOException {
        Files.writeString(plugins.resolve("junk.jar"), "not a jar");
        try (Staff own = new Staff(Map.of("plugin_dirs", List.of(plugins.toString())))) {
            own.member("invited", "admin", own.shop.id());
            String page = own.path("/providers");

            assertThat(own.visitor("admin").read(page)).contains("junk.jar");
            assertThat(own.visitor("invited").read(page)).doesNotContain("junk.jar");
            assertThat(own.visitor("viewer").read(page)).doesNotContain("junk.jar");
        }
    }

    @Test
    void codesAreThoseOfTheRfc() {
        Totp app = new Totp(new Secret("GEZDGNBVGY3TQOJQ".repeat(2)));
        assertThat(List.of(59L, 1111111109L))
                .map(time -> app.codeAt(Instant.ofEpochSecond(time)))
                .containsExactly("287082", "081804");
    }

    @Test
    void anOperatorOfAllMerchantsSearchesAndSeesCasesAcrossThem() {
        Map<String, Object> owner = Staff.operator("owner", "admin", staff.shop);
        owner.put("merchants", List.of("*"));
        List<Map<String, Object>> operators = new ArrayList<>(staff.usual());
        operators.add(owner);
        staff.employ(operators);
        String ours = staff.shop.create("stripe", "order", "X-77");
        String theirs = staff.other.create("stripe", "order", "X-77");
        String supportCase =
                staff.shop.openCases(staff.mismatch()).get(0).get("id").asText();

        Visitor all = staff.visitor("owner");
        assertThat(all.read("/console/payments?q=%23X-77")).contains(staff.path("/payments/" + ours), theirs);
        assertThat(all.read("/console/payments?q=" + theirs))
                .contains("/payments/" + theirs)
                .doesNotContain(ours);
        assertThat(all.read("/console/cases")).contains(staff.path("/cases/" + supportCase));
        assertThat(all.read("/console/merchants?text=SHOP1"))
                .contains("/m/shop1")
                .doesNotContain("/m/shop0");
        assertThat(all.read("/console/activity")).contains("Logged in");

        Visitor one = staff.visitor("stranger");
        assertThat(one.read("/console/payments?q=X-77")).contains(theirs).doesNotContain(ours);
        assertThat(one.read("/console/cases")).doesNotContain(supportCase);
        assertThat(one.read("/console/merchants")).doesNotContain("/m/shop0");
        assertThat(List.of("/console/activity", "/console/settings/team"))
                .allMatch(page -> one.get(page).statusCode() == 404);
    }

    @Test
    void aFormFromAnEndedLoginSaysSoAndLoggingOutInAnOldTabAsksAgain() {
        Visitor visitor = staff.visitor("admin");
        Map<String, Object> oldTab = visitor.form(team);
        visitor.logIn("admin", PASSWORD);
        assertThat(visitor.post("/console/logout", oldTab).body()).contains("Log out of the console?");
        visitor.post("/console/logout", visitor.form(team));
        assertThat(visitor.read(visitor.post(team, oldTab)
                        .headers()
                        .firstValue("Location")
                        .orElseThrow()))
                .contains("was not carried out");
    }

    @Test
    @Tag("slow")
    void theServersOwnerInvitesAndResetsFromTheCommandLine() {
        String file = staff.rig.configFile().toString();
        turnOn(staff.visitor("support"));
        assertThat(Run.run("reset-login", "support", "--config", file).out()).contains("no second factor");
        assertThat(staff.visitor("support").get(staff.path("")).statusCode()).isEqualTo(200);

        String link = Run.run("invite", "Nour", "--role", "viewer", "--merchant", staff.other.id(), "--config", file)
                .out()
                .strip();
        assertThat(link).contains("/console/join/");
        assertThat(staff.rig
                        .core()
                        .database()
                        .<String>read(sql -> sql.fetchSingle(INVITATIONS, INVITATIONS.NAME.eq("Nour"))
                                .getTeam()))
                .isEqualTo(staff.other.id());
        assertThat(Run.run("invite", "Nour", "--role", "boss", "--config", file).err())
                .contains("--role");
    }

    private static Phone turnOn(Visitor visitor) {
        Map<String, Object> form = visitor.form(SETUP, "password", PASSWORD, "code", "not a code");
        Totp app = new Totp(new Secret((String) form.get("secret")));
        assertThat(visitor.post(SETUP, form).body())
                .contains("That code is wrong", app.secret().reveal());
        form.put("code", app.codeAt(staff.rig.clock().instant()));
        return new Phone(
                app, Visitor.secretIn(visitor.post(SETUP, form)).lines().toList());
    }

    private static int logIn(String name, String code) {
        return staff.visitor(name).submit(CODE, "code", code).statusCode();
    }

    private static HttpResponse<String> join(Visitor visitor, String link, String name, String password, String again) {
        return visitor.submit(link, "name", name, "password", password, "again", again);
    }

    private static String linkIn(HttpResponse<String> page) {
        return URI.create(Visitor.secretIn(page)).getPath();
    }

    private static Visitor stranger() {
        return new Visitor(staff.rig.url());
    }
}
