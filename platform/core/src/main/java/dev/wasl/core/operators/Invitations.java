package dev.wasl.core.operators;

import static dev.wasl.core.schema.Tables.INVITATIONS;
import static dev.wasl.core.schema.Tables.MEMBERS;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.InvitationsRecord;
import dev.wasl.core.schema.tables.records.MembersRecord;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import java.net.URI;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** One-time links that make a member, or reset a member's login. Only a hash of each link is stored. */
public record Invitations(Database database, Activity activity, Environment environment) {
    public static final String PATH = "/console/join/";

    private static final Duration LIFETIME = Duration.ofDays(7);
    private static final Duration RESET_LIFETIME = Duration.ofDays(1);
    private static final Duration FIRST_LIFETIME = Duration.ofHours(1);
    private static final int MAX_PER_TEAM = 200;

    /**
     * @param name a suggestion, or the name of the member whose login it resets
     * @param member whose login it resets, if it does
     * @param inviter the id of the operator who made it, unless the server's owner did
     * @param first whether it makes the installation's first operator
     */
    public record Invitation(
            String id,
            Team team,
            String role,
            String name,
            @Nullable String member,
            @Nullable String inviter,
            boolean first,
            Instant expiresAt) {}

    public record Link(URI url, Instant expiresAt) {}

    /** It replaces an earlier invitation for the same name, so a form that is sent twice leaves one. */
    public Link invite(Team team, String role, String name, @Nullable String inviter, Activity.Actor by) {
        InvitationsRecord row = draft(team, role, name, LIFETIME).setInviter(inviter);
        return database.write(sql -> {
            sql.deleteFrom(INVITATIONS)
                    .where(INVITATIONS.TEAM.eq(team.id()), INVITATIONS.NAME.eq(name), INVITATIONS.MEMBER.isNull())
                    .execute();
            if (sql.fetchCount(MEMBERS, MEMBERS.TEAM.eq(team.id()))
                            + sql.fetchCount(INVITATIONS, INVITATIONS.TEAM.eq(team.id()), unexpired())
                    >= MAX_PER_TEAM) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE,
                        Message.of("team_full", "a team has at most {0} members and invitations", MAX_PER_TEAM));
            }
            activity.append(sql, team.id(), by, Activity.Action.INVITE, name, role);
            return store(sql, row);
        });
    }

    /** The member's login stays as it is until the link is used. */
    public Link reset(Member member, @Nullable String inviter, Activity.Actor by) {
        InvitationsRecord row = draft(member.team(), member.role(), member.name(), RESET_LIFETIME)
                .setMember(member.id())
                .setInviter(inviter);
        return database.write(sql -> {
            sql.deleteFrom(INVITATIONS)
                    .where(INVITATIONS.MEMBER.eq(member.id()))
                    .execute();
            activity.append(sql, member.team().id(), by, Activity.Action.OFFER_RESET, member.name(), "");
            return store(sql, row);
        });
    }

    /** Every host that starts may make one. Using any of them uses them all. */
    public Link inviteFirst(String role) {
        return database.write(sql ->
                store(sql, draft(Team.ALL_MERCHANTS, role, "", FIRST_LIFETIME).setFirst(true)));
    }

    private InvitationsRecord draft(Team team, String role, String name, Duration lifetime) {
        return new InvitationsRecord()
                .setId(environment.ids().next("inv"))
                .setTeam(team.id())
                .setRole(role)
                .setName(name)
                .setFirst(false)
                .setExpiresAt(environment.now().plus(lifetime));
    }

    private Link store(DSLContext sql, InvitationsRecord row) {
        String token = environment.ids().token();
        sql.deleteFrom(INVITATIONS).where(unexpired().not()).execute();
        sql.executeInsert(row.setTokenHash(Hashes.sha256(token)));
        return new Link(URI.create(environment.urls().base() + PATH + token), row.getExpiresAt());
    }

    public Optional<Invitation> withToken(String token) {
        return database.read(sql ->
                        sql.fetchOptional(INVITATIONS, INVITATIONS.TOKEN_HASH.eq(Hashes.sha256(token)), unexpired()))
                .map(Invitations::read);
    }

    public List<Invitation> of(Team team) {
        return database.read(sql -> sql.selectFrom(INVITATIONS)
                .where(INVITATIONS.TEAM.eq(team.id()), INVITATIONS.FIRST.isFalse(), unexpired())
                .orderBy(INVITATIONS.ID)
                .fetch(Invitations::read));
    }

    public void revoke(Team team, String id, Activity.Actor by) {
        database.write(sql -> {
            List<String> names = sql.deleteFrom(INVITATIONS)
                    .where(INVITATIONS.TEAM.eq(team.id()), INVITATIONS.ID.eq(id))
                    .returning(INVITATIONS.NAME)
                    .fetch(INVITATIONS.NAME);
            names.forEach(name -> activity.append(sql, team.id(), by, Activity.Action.REVOKE_INVITATION, name, ""));
            return names;
        });
    }

    /**
     * Uses the link up. A reset keeps the member's name, and turns the second factor off.
     *
     * @throws InvalidField if the name is taken, and then the link still works
     */
    public Member accept(Invitation invitation, String name, String passwordHash, String address) {
        return database.write(sql -> {
            List<String> used = sql.deleteFrom(INVITATIONS)
                    .where(invitation.first() ? INVITATIONS.FIRST.isTrue() : INVITATIONS.ID.eq(invitation.id()))
                    .returning(INVITATIONS.ID)
                    .fetch(INVITATIONS.ID);
            if (!used.contains(invitation.id())) {
                throw Rejection.notFound("invitation");
            }
            String resetMember = invitation.member();
            Member member = Member.of(
                    resetMember == null
                            ? join(sql, invitation, name, passwordHash)
                            : reset(sql, resetMember, passwordHash));
            Activity.Actor actor = new Activity.Actor(member.name(), address, null);
            activity.append(
                    sql,
                    member.team().id(),
                    actor,
                    resetMember == null ? Activity.Action.JOIN : Activity.Action.RESET_LOGIN,
                    "",
                    member.role());
            return member;
        });
    }

    private MembersRecord join(DSLContext sql, Invitation invitation, String name, String passwordHash) {
        MembersRecord row = new MembersRecord()
                .setId(environment.ids().next(Member.ID_PREFIX))
                .setName(name)
                .setFoldedName(folded(name))
                .setPasswordHash(passwordHash)
                .setTeam(invitation.team().id())
                .setRole(invitation.role())
                .setJoinedAt(environment.now());
        if (sql.insertInto(MEMBERS).set(row).onConflictDoNothing().execute() == 0) {
            throw new InvalidField("name", "is taken");
        }
        return row;
    }

    private static MembersRecord reset(DSLContext sql, String member, String passwordHash) {
        SecondFactors.remove(sql, member);
        return sql.update(MEMBERS)
                .set(MEMBERS.PASSWORD_HASH, passwordHash)
                .where(MEMBERS.ID.eq(member))
                .returning()
                .fetchOptional()
                .orElseThrow(() -> Rejection.notFound("invitation"));
    }

    /** Names that fold to the same text would be taken for one person in the activity log. */
    public static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    private Condition unexpired() {
        return INVITATIONS.EXPIRES_AT.gt(environment.now());
    }

    private static Invitation read(InvitationsRecord row) {
        return new Invitation(
                row.getId(),
                new Team(row.getTeam()),
                row.getRole(),
                row.getName(),
                row.getMember(),
                row.getInviter(),
                row.getFirst(),
                row.getExpiresAt());
    }
}
