/** The business rules: a pure function from an order and a command to events. Start at {@link dev.wasl.core.rules.Decision}. */
@NullMarked
package dev.wasl.core.rules;

import org.jspecify.annotations.NullMarked;
