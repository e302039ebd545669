/** Replays history against the stored state. */
@NullMarked
package dev.wasl.core.verify;

import org.jspecify.annotations.NullMarked;
