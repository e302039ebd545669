@NullMarked
package dev.wasl.core.support;

import org.jspecify.annotations.NullMarked;
