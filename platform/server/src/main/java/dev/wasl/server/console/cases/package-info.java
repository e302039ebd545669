@NullMarked
package dev.wasl.server.console.cases;

import org.jspecify.annotations.NullMarked;
