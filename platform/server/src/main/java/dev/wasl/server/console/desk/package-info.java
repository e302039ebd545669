/** What every page of the console passes through: who asks, for which merchant, and whether they may. */
@NullMarked
package dev.wasl.server.console.desk;

import org.jspecify.annotations.NullMarked;
