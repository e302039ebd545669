/** How events reach the merchant's app: pushed to its endpoints, or polled from the feed. */
@NullMarked
package dev.wasl.core.event;

import org.jspecify.annotations.NullMarked;
