/** How the log is written. */
@NullMarked
package dev.wasl.server.log;

import org.jspecify.annotations.NullMarked;
