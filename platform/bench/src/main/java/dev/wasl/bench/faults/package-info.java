/** Real traffic through two hosts while everything around them breaks, and an audit of what came of it. */
@NullMarked
package dev.wasl.bench.faults;

import org.jspecify.annotations.NullMarked;
