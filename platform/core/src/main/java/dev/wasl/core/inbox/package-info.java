/** Where people meet cases: the list, their decisions, and the alerts that bring them there. */
@NullMarked
package dev.wasl.core.inbox;

import org.jspecify.annotations.NullMarked;
