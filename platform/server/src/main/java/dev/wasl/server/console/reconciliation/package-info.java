@NullMarked
package dev.wasl.server.console.reconciliation;

import org.jspecify.annotations.NullMarked;
