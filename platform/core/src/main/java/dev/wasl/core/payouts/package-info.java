/** From gateway to bank: payouts, the deposits that they become, and what each gateway still owes. */
@NullMarked
package dev.wasl.core.payouts;

import org.jspecify.annotations.NullMarked;
