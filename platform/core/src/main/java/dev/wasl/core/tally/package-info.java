/** Small sums of history, so that a page never has to add it up. */
@NullMarked
package dev.wasl.core.tally;

import org.jspecify.annotations.NullMarked;
