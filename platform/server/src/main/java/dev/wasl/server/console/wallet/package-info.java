@NullMarked
package dev.wasl.server.console.wallet;

import org.jspecify.annotations.NullMarked;
