package dev.wasl.server.plugin;

import dev.wasl.spi.Provider;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** What a provider can do. */
public enum Ability {
    NOTICES,
    CHECKOUT,
    INQUIRY,
    REFUND,
    HOLD,
    CANCEL,
    REPORT,
    SAVED_CARD,
    REVERSAL,
    SIMULATOR;

    public static Set<Ability> of(Provider<?> provider) {
        Set<Ability> abilities = EnumSet.allOf(Ability.class);
        abilities.removeIf(ability -> ability.in(provider).isEmpty());
        return Collections.unmodifiableSet(abilities);
    }

    private Optional<?> in(Provider<?> provider) {
        return switch (this) {
            case NOTICES -> Optional.of(provider).filter(Provider::sendsNotices);
            case CHECKOUT -> provider.checkouts();
            case INQUIRY -> provider.inquiries();
            case REFUND -> provider.refunds();
            case HOLD -> provider.holds();
            case CANCEL -> provider.cancellations();
            case REPORT -> provider.reports();
            case SAVED_CARD -> provider.savedCards();
            case REVERSAL -> provider.reversals();
            case SIMULATOR -> provider.simulator();
        };
    }
}
