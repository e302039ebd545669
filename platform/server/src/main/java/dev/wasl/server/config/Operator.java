package dev.wasl.server.config;

import dev.wasl.core.support.Hashes;
import dev.wasl.spi.Secret;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A person who may log in to the console. */
public record Operator(String name, Secret passwordHash, Role role, Set<String> merchants, Location location) {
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

    /** Stands for the operator in a session, and changes with their name or password. */
    public String credential() {
        return Hashes.fingerprint(name + "\n" + passwordHash.reveal());
    }

    static List<Operator> readAll(Value value, Set<String> knownMerchants) {
        Map<String, Operator> operators = new LinkedHashMap<>();
        for (Value item : value.items()) {
            Operator operator = read(item, knownMerchants);
            if (operators.put(operator.name(), operator) != null) {
                throw item.error("has two operators with the same name");
            }
        }
        return List.copyOf(operators.values());
    }

    private static Operator read(Value value, Set<String> knownMerchants) {
        Keys keys = value.only("name", "password_hash", "role", "merchants");
        Set<String> merchants = new HashSet<>();
        for (Value merchant : keys.required("merchants").items()) {
            if (!knownMerchants.contains(merchant.text())) {
                throw merchant.error("names a merchant that is not under merchants");
            }
            merchants.add(merchant.text());
        }
        return new Operator(
                keys.required("name").text(),
                new Secret(keys.required("password_hash").matching(BCRYPT, NOT_A_HASH)),
                keys.required("role").choice(Role.class),
                Set.copyOf(merchants),
                value.location());
    }
}
