/** A load generator lean enough to share its cores with what it measures. */
@NullMarked
package dev.wasl.bench.load;

import org.jspecify.annotations.NullMarked;
