@NullMarked
package dev.wasl.core.store;

import org.jspecify.annotations.NullMarked;
