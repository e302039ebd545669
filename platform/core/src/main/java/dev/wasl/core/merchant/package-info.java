/** The configured merchants with their gateway accounts and endpoints, as immutable values that a reload replaces. */
@NullMarked
package dev.wasl.core.merchant;

import org.jspecify.annotations.NullMarked;
