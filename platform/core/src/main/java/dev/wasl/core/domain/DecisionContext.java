package dev.wasl.core.domain;

import dev.wasl.spi.call.Checkouts;
import java.time.Instant;
import java.util.Currency;

/** All that the rules may know beyond the order itself. */
public interface DecisionContext {
    Instant now();

    String newId(String prefix);

    /** Whether the merchant wants a person to decide on surplus. */
    boolean holdsSurplus();

    /** Who an earlier payment of the order is for. Events hold no personal data, so the order does not know. */
    Checkouts.Customer customerOf(PaymentId payment);

    Checkouts.Customer customerOf(OrderSpec opening);

    /** In minor units, under the wallet's lock. */
    long balance(String wallet, Currency currency);
}
