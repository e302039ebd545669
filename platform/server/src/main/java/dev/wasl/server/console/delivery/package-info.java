@NullMarked
package dev.wasl.server.console.delivery;

import org.jspecify.annotations.NullMarked;
