package dev.wasl.server.config;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.Team;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Hashes;
import dev.wasl.spi.Secret;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A person who may log in to the console.
 *
 * @param id a member's id, or for one of the file's operators, their name with a prefix
 */
public record Operator(String id, String name, Secret passwordHash, Role role, Set<Team> teams) {
    private static final String IN_FILE = "file:";

    /** Above cost 16, one login would hold a core for many seconds. */
    private static final String BCRYPT = "\\$2[aby]\\$(0[4-9]|1[0-6])\\$[./A-Za-z0-9]{53}";

    private static final String NOT_A_HASH =
            "must be a bcrypt hash of cost 4 to 16, as `wasl hash-password` prints; in a shell, put it in single quotes";

    public enum Role {
        VIEWER,
        SUPPORT,
        ACCOUNTANT,
        ADMIN;

        /** Each role may do all that those before it may. */
        public boolean includes(Role other) {
            return compareTo(other) >= 0;
        }
    }

    public static Operator of(Member member) {
        return new Operator(
                member.id(),
                member.name(),
                member.passwordHash(),
                EnumNames.parse(Role.class, "role", member.role()),
                Set.of(member.team()));
    }

    public boolean isInFile() {
        return id.startsWith(IN_FILE);
    }

    /** An admin who may see the host's own faults. One whom a merchant or a partner invited may not. */
    public boolean runsTheHost() {
        return role == Role.ADMIN && (isInFile() || teams.contains(Team.ALL_MERCHANTS));
    }

    public boolean sees(Merchant merchant) {
        return teams.stream().anyMatch(team -> team.covers(merchant));
    }

    /** That of a partner, or of all merchants. An operator who has one has no other team. */
    public Optional<Team> spanningTeam() {
        return teams.stream().filter(Team::spansMerchants).findFirst();
    }

    /** Stands for the operator in a session, and changes with their name or password. A member's starts with their id. */
    public String credential() {
        return (isInFile() ? "" : id + " ") + Hashes.fingerprint(name + "\n" + passwordHash.reveal());
    }

    static List<Operator> readAll(Value value, Set<String> knownMerchants, Set<String> knownPartners) {
        Map<String, Operator> operators = new LinkedHashMap<>();
        for (Value item : value.items()) {
            Operator operator = read(item, knownMerchants, knownPartners);
            if (operators.put(operator.name(), operator) != null) {
                throw item.error("has two operators with the same name");
            }
        }
        return List.copyOf(operators.values());
    }

    private static Operator read(Value value, Set<String> knownMerchants, Set<String> knownPartners) {
        Keys keys = value.only("name", "password_hash", "role", "merchants", "partner");
        Set<Team> teams = keys.optional("partner", partner -> Set.of(readPartner(partner, keys, knownPartners)))
                .orElseGet(() -> readMerchants(keys.required("merchants"), knownMerchants));
        String name = keys.required("name").text();
        return new Operator(
                IN_FILE + name,
                name,
                new Secret(keys.required("password_hash").matching(BCRYPT, NOT_A_HASH)),
                keys.required("role").choice(Role.class),
                teams);
    }

    private static Team readPartner(Value partner, Keys keys, Set<String> known) {
        if (keys.optional("merchants").isPresent()) {
            throw partner.error("cannot be given together with merchants");
        }
        if (!known.contains(partner.text())) {
            throw partner.error("names a partner that is not under partners");
        }
        return Team.ofPartner(partner.text());
    }

    private static Set<Team> readMerchants(Value list, Set<String> known) {
        Set<Team> teams = new HashSet<>();
        for (Value merchant : list.items()) {
            Team team = new Team(merchant.text());
            if (!team.equals(Team.ALL_MERCHANTS) && (team.spansMerchants() || !known.contains(team.id()))) {
                throw merchant.error("names a merchant that is not under merchants");
            }
            teams.add(team);
        }
        return teams.contains(Team.ALL_MERCHANTS) ? Set.of(Team.ALL_MERCHANTS) : Set.copyOf(teams);
    }
}
