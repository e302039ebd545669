/** A running Wasl: the configuration, the plugins and the core, wired to HTTP. Start at {@link dev.wasl.server.host.Host}. */
@NullMarked
package dev.wasl.server.host;

import org.jspecify.annotations.NullMarked;
