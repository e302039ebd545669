/** The jobs that talk to gateways. Each commits what it learns through the same path as a notice. */
@NullMarked
package dev.wasl.core.call;

import org.jspecify.annotations.NullMarked;
