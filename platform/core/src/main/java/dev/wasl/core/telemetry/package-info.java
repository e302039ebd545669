/** What the core counts and logs about its own work. */
@NullMarked
package dev.wasl.core.telemetry;

import org.jspecify.annotations.NullMarked;
