@NullMarked
package dev.wasl.core.payments;

import org.jspecify.annotations.NullMarked;
