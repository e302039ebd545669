/** Payment links: making, sharing, finding and cancelling them. */
@NullMarked
package dev.wasl.server.console.link;

import org.jspecify.annotations.NullMarked;
