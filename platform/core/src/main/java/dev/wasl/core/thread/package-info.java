/** Background threads, and the batching that lets many callers share one statement. */
@NullMarked
package dev.wasl.core.thread;

import org.jspecify.annotations.NullMarked;
