/**
 * The one way in. {@link dev.wasl.core.write.Writer} gathers inputs, and a {@link dev.wasl.core.write.Batch} locks,
 * decides and writes them in one transaction.
 */
@NullMarked
package dev.wasl.core.write;

import org.jspecify.annotations.NullMarked;
