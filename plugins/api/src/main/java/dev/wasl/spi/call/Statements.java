package dev.wasl.spi.call;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes the files that merchants download from the gateway, so that Wasl reads them as they are. */
public interface Statements<S> {
    /** The first that fits a file is used. */
    List<StatementLayout> layouts();

    /** Whether files may use this id for a charge that {@link dev.wasl.spi.notice.Fact.Charged} names otherwise. */
    default boolean isAlias(String id) {
        return false;
    }

    /** One page of the aliases of the charges that moved money in a period. It is asked when a file has a new alias. */
    default Outcome<Aliases> aliases(Account<S> account, Reports.Request request) {
        return new Outcome.Done<>(new Aliases(Map.of(), null));
    }

    /**
     * @param charges each charge's id, by its alias
     * @param next null on the last page
     */
    record Aliases(Map<String, String> charges, @Nullable String next) {
        public Aliases {
            charges = Map.copyOf(charges);
        }
    }
}
