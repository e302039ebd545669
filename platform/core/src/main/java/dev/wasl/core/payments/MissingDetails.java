package dev.wasl.core.payments;

import dev.wasl.core.support.Fields;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A plugin names one missing detail of the customer at a time. Its check calls no gateway, so it is asked again with a
 * placeholder for that detail, until it has named them all.
 */
final class MissingDetails {
    private MissingDetails() {}

    /** @throws InvalidField the plugin's first, {@linkplain Fields#together together} with those for other missing details */
    static Checkouts.Offer check(Checkouts.Purchase purchase, Function<Checkouts.Purchase, Checkouts.Offer> plugin) {
        try {
            return plugin.apply(purchase);
        } catch (InvalidField first) {
            List<InvalidField> all = new ArrayList<>(List.of(first));
            for (Checkouts.Purchase next = filled(purchase, first.field()); !next.equals(purchase); ) {
                purchase = next;
                try {
                    var unused = plugin.apply(purchase);
                } catch (InvalidField another) {
                    if (all.stream().noneMatch(known -> known.field().equals(another.field()))) {
                        all.add(another);
                    }
                    next = filled(purchase, another.field());
                }
            }
            throw Fields.together(all);
        }
    }

    /** Whether the refusal is of a detail that the purchase lacks. */
    static boolean isMissing(Checkouts.Purchase purchase, InvalidField refusal) {
        return !filled(purchase, refusal.field()).equals(purchase);
    }

    private static Checkouts.Purchase filled(Checkouts.Purchase purchase, String field) {
        Checkouts.Customer given = purchase.customer();
        return purchase.withCustomer(Detail.customer(detail ->
                        detail.of(given) == null && detail.field().equals(field) ? detail.sample() : detail.of(given))
                .withId(given.id()));
    }
}
