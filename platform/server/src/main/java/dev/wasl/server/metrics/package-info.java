/** The metrics that Prometheus scrapes. */
@NullMarked
package dev.wasl.server.metrics;

import org.jspecify.annotations.NullMarked;
