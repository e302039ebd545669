@NullMarked
package dev.wasl.core.merchants;

import org.jspecify.annotations.NullMarked;
