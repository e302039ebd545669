@NullMarked
package dev.wasl.core.gateways;

import org.jspecify.annotations.NullMarked;
