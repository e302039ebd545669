/** Proves a gateway plugin offline. Start at {@link dev.wasl.testkit.Conformance}. Nothing here opens a socket. */
@NullMarked
package dev.wasl.testkit;

import org.jspecify.annotations.NullMarked;
