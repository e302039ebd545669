package dev.wasl.core.operators;

import static dev.wasl.core.schema.Tables.INVITATIONS;
import static dev.wasl.core.schema.Tables.MEMBERS;

import dev.wasl.core.database.Database;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;

/** The stored operators. Each change commits with its line in the activity log, and a repeat does nothing. */
public record Members(Database database, Activity activity) {
    public Optional<Member> withId(String id) {
        return find(MEMBERS.ID.eq(id));
    }

    public Optional<Member> named(String name) {
        return find(MEMBERS.NAME.eq(name));
    }

    private Optional<Member> find(Condition which) {
        return database.read(sql -> sql.fetchOptional(MEMBERS, which)).map(Member::of);
    }

    public boolean isEmpty() {
        return !database.read(sql -> sql.fetchExists(MEMBERS));
    }

    public List<Member> of(Team team) {
        return database.read(sql -> sql.selectFrom(MEMBERS)
                .where(MEMBERS.TEAM.eq(team.id()))
                .orderBy(MEMBERS.ID)
                .fetch(Member::of));
    }

    public void changeRole(Member member, String role, Activity.Actor by) {
        database.write(sql -> {
            int changed = sql.update(MEMBERS)
                    .set(MEMBERS.ROLE, role)
                    .where(MEMBERS.ID.eq(member.id()), MEMBERS.ROLE.ne(role))
                    .execute();
            if (changed > 0) {
                activity.append(sql, member.team().id(), by, Activity.Action.CHANGE_ROLE, member.name(), role);
            }
            return changed;
        });
    }

    /** It ends the member's sessions, whose credential includes the hash. */
    public void changePassword(Member member, String passwordHash, Activity.Actor by) {
        database.write(sql -> {
            activity.append(sql, member.team().id(), by, Activity.Action.CHANGE_PASSWORD, "", "");
            return sql.update(MEMBERS)
                    .set(MEMBERS.PASSWORD_HASH, passwordHash)
                    .where(MEMBERS.ID.eq(member.id()))
                    .execute();
        });
    }

    /** It ends the member's sessions for good, since an id is never given again. */
    public void remove(Member member, Activity.Actor by) {
        database.write(sql -> {
            int removed =
                    sql.deleteFrom(MEMBERS).where(MEMBERS.ID.eq(member.id())).execute();
            if (removed > 0) {
                sql.deleteFrom(INVITATIONS)
                        .where(INVITATIONS.MEMBER.eq(member.id()).or(INVITATIONS.INVITER.eq(member.id())))
                        .execute();
                SecondFactors.remove(sql, member.id());
                activity.append(sql, member.team().id(), by, Activity.Action.REMOVE_MEMBER, member.name(), "");
            }
            return removed;
        });
    }
}
