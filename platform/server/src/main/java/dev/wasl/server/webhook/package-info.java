/** Where gateways post their notices. */
@NullMarked
package dev.wasl.server.webhook;

import org.jspecify.annotations.NullMarked;
