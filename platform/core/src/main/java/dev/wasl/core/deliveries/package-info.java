@NullMarked
package dev.wasl.core.deliveries;

import org.jspecify.annotations.NullMarked;
