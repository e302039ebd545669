/** Compares a day of the ledger with what its gateway says, repairs what an inquiry confirms, and reports the rest. */
@NullMarked
package dev.wasl.core.reconcile;

import org.jspecify.annotations.NullMarked;
