/** An order's state, and the events that it is folded from. No SQL, HTTP or clock. */
@NullMarked
package dev.wasl.core.order;

import org.jspecify.annotations.NullMarked;
