package dev.wasl.server.deployment;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.onboarding.StoredMerchant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One merchant as this host serves it.
 *
 * @param stored null for one in the file
 * @param heldPlugins by the name of each account that is held back, the id of its plugin
 * @param heldAccounts the ids of those that have one
 */
record Served(
        Plan plan,
        @Nullable StoredMerchant stored,
        Merchant merchant,
        Map<String, String> heldPlugins,
        Set<Integer> heldAccounts) {
    boolean isTroubled() {
        return plan.held() || !plan.faults().isEmpty();
    }
}
