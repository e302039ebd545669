/**
 * The calls that Wasl makes to a gateway, each an optional ability.
 *
 * <p>They run on worker threads and may block. They never retry and need catch nothing: if one throws, the host takes
 * it as "try later" when no request can have left, and as "unknown" otherwise.
 */
@NullMarked
package dev.wasl.spi.call;

import org.jspecify.annotations.NullMarked;
