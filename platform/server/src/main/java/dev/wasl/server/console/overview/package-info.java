@NullMarked
package dev.wasl.server.console.overview;

import org.jspecify.annotations.NullMarked;
