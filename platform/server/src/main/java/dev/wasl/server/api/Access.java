package dev.wasl.server.api;

import dev.wasl.core.merchants.Scope;
import java.util.Optional;

/** Who may call a route: a merchant's key with that scope or its partner, or else only a partner. */
enum Access {
    READ,
    PAY,
    REFUND,
    ADMIN,
    /** The route acts for no one merchant, so its request has a partner and no merchant. */
    PARTNER;

    /** Empty if no merchant's key will do. */
    Optional<Scope> scope() {
        return this == PARTNER ? Optional.empty() : Optional.of(Scope.valueOf(name()));
    }
}
