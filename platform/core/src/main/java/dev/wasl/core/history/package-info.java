/** Stored events: reading them back, and the rows that are projected from them. */
@NullMarked
package dev.wasl.core.history;

import org.jspecify.annotations.NullMarked;
