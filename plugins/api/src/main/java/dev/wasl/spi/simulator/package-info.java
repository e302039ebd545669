/** A stand-in for the gateway, for demos and tests. The plugin speaks the wire format; the till keeps the state. */
@NullMarked
package dev.wasl.spi.simulator;

import org.jspecify.annotations.NullMarked;
