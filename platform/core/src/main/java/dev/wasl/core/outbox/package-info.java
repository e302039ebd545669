/** Work that a transaction leaves for later: stored with it, claimed under a lease, and run at least once. */
@NullMarked
package dev.wasl.core.outbox;

import org.jspecify.annotations.NullMarked;
