/** The ledger: which entries an event makes, and the wallet balances that are summed from them. */
@NullMarked
package dev.wasl.core.ledger;

import org.jspecify.annotations.NullMarked;
