package dev.wasl.core.operators;

import dev.wasl.core.schema.tables.records.MembersRecord;
import dev.wasl.spi.Secret;
import java.time.Instant;

/** An operator who joined by invitation. A member has one team, so its admins can reset the login and gain nothing by it. */
public record Member(String id, String name, Secret passwordHash, Team team, String role, Instant joinedAt) {
    static final String ID_PREFIX = "mem";

    static Member of(MembersRecord row) {
        return new Member(
                row.getId(),
                row.getName(),
                new Secret(row.getPasswordHash()),
                new Team(row.getTeam()),
                row.getRole(),
                row.getJoinedAt());
    }
}
