/** Long-lived connections to gateways, and the counters that their protocols need. */
@NullMarked
package dev.wasl.core.connections;

import org.jspecify.annotations.NullMarked;
