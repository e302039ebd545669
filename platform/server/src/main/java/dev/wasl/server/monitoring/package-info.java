/** What an operator watches: health checks, metrics and the log. */
@NullMarked
package dev.wasl.server.monitoring;

import org.jspecify.annotations.NullMarked;
