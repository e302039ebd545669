@NullMarked
package dev.wasl.core.notices;

import org.jspecify.annotations.NullMarked;
