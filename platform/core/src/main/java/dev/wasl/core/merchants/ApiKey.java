package dev.wasl.core.merchants;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Hashes;
import dev.wasl.spi.Secret;
import java.util.Set;

/** A key of a merchant or a partner. It is looked up by its hash, so a lookup's time tells nothing of the keys. */
public record ApiKey(String hash, Set<Scope> scopes) {
    public ApiKey {
        scopes = Set.copyOf(scopes);
    }

    /** A key in the configuration file may do everything. */
    public static ApiKey configured(Secret key) {
        return new ApiKey(hash(key.reveal()), Set.of(Scope.ADMIN));
    }

    public static String hash(String key) {
        return Hashes.sha256(key.getBytes(UTF_8));
    }

    public boolean allows(Scope needed) {
        return scopes.stream().anyMatch(scope -> scope.includes(needed));
    }

    /** Leaves out the hash, from which a short key could be guessed. */
    @Override
    public String toString() {
        return "key for " + scopes;
    }
}
