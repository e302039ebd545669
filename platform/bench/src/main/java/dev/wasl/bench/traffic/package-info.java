/** Payments and their notices, ready to send. */
@NullMarked
package dev.wasl.bench.traffic;

import org.jspecify.annotations.NullMarked;
