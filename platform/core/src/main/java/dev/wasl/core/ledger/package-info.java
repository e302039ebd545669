/** The ledger as people read it: wallets, summaries, the trial balance and the journal. */
@NullMarked
package dev.wasl.core.ledger;

import org.jspecify.annotations.NullMarked;
