package dev.wasl.core.payments;

import dev.wasl.core.merchants.GatewayAccount;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way of paying an order.
 *
 * @param way such as {@code card}
 * @param routes every account that can take the order this way, in the order of trying
 */
public record Choice(String way, List<Route> routes) {
    /** @param needs the details that the merchant did not give */
    public record Route(GatewayAccount<?> account, @Nullable String method, Set<Detail> needs, boolean skipped) {}

    /** For all of its accounts, so that the payer is not asked again when one of them fails. */
    public Set<Detail> needs() {
        Set<Detail> needs = EnumSet.noneOf(Detail.class);
        routes.forEach(route -> needs.addAll(route.needs()));
        return needs;
    }

    public boolean isDown() {
        return routes.stream().allMatch(Route::skipped);
    }

    /** When all are down there is nothing to lose, and one may have recovered. */
    public List<Route> routesToTry() {
        return isDown()
                ? routes
                : routes.stream().filter(route -> !route.skipped()).toList();
    }
}
