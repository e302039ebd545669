@NullMarked
package dev.wasl.server.console.payment;

import org.jspecify.annotations.NullMarked;
