@NullMarked
package dev.wasl.core.reconciliation;

import org.jspecify.annotations.NullMarked;
