package dev.wasl.spi.simulator;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A {@link Till}'s saved cards. It takes any token that has not been deleted, and the amount decides how a charge ends. */
public final class SimulatedCards {
    /** By the last two digits of the amount in minor units, which are the usual bank codes for these declines. */
    private static final Map<Long, Fact.Advice> DECLINES =
            Map.of(51L, Fact.Advice.TRY_AGAIN_LATER, 43L, Fact.Advice.DO_NOT_TRY_AGAIN, 65L, Fact.Advice.AUTHENTICATE);

    private final Till till;
    private final Set<String> deleted = ConcurrentHashMap.newKeySet();

    SimulatedCards(Till till) {
        this.till = till;
    }

    /** How a charge of this amount is declined. Empty if it succeeds. */
    public static Optional<Fact.Advice> declineOf(Money amount) {
        return Optional.ofNullable(DECLINES.get(amount.minor() % 100));
    }

    /** The token of the card that paid a sale, to put in the gateway's own form. */
    public static String tokenOf(Sale sale) {
        return Simulator.CARD_TOKEN + "-" + sale.number();
    }

    /** Opens a sale and makes its one attempt. Further rules can make it a hold. Empty if the reference was used before. */
    public Optional<Sale> charge(String reference, Money amount, Map<String, String> details, Set<Sale.Rule> more) {
        Set<Sale.Rule> rules = EnumSet.of(Sale.Rule.SINGLE_ATTEMPT, Sale.Rule.SAVED_CARD);
        rules.addAll(more);
        synchronized (till) {
            return till.open(reference, amount, till.now(), null, details, rules)
                    .map(this::attempt);
        }
    }

    /** For a gateway at which an earlier request opens the sale. Returns the sale as it then stands. */
    public Sale attempt(Sale sale) {
        till.attempt(
                sale.number(),
                declineOf(sale.amount()).isPresent() ? Transaction.Status.FAILED : Transaction.Status.SUCCEEDED);
        return till.find(sale.number()).orElseThrow();
    }

    /** False if it was deleted before. */
    public boolean delete(String token) {
        return deleted.add(token);
    }

    public boolean isDeleted(String token) {
        return deleted.contains(token);
    }
}
