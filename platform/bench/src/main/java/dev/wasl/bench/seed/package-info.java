/** Fills a database with history faster than the product could write it. */
@NullMarked
package dev.wasl.bench.seed;

import org.jspecify.annotations.NullMarked;
