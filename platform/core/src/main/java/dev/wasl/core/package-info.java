/** Payments, the ledger, the outbox and cases. It has no HTTP server and knows no gateway. Start at {@link dev.wasl.core.Core}. */
@NullMarked
package dev.wasl.core;

import org.jspecify.annotations.NullMarked;
