/** Load and fault runs against the built product. */
@NullMarked
package dev.wasl.bench;

import org.jspecify.annotations.NullMarked;
