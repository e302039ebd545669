@NullMarked
package dev.wasl.server.console.provider;

import org.jspecify.annotations.NullMarked;
