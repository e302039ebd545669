@NullMarked
package dev.wasl.core.operators;

import org.jspecify.annotations.NullMarked;
