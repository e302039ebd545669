/** Receives the gateways' notices, and explains a captured one for {@code wasl inspect}. */
@NullMarked
package dev.wasl.server.webhook;

import org.jspecify.annotations.NullMarked;
