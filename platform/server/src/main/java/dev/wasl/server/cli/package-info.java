/** The {@code wasl} command. Results go to standard output; logs and errors go to standard error. */
@NullMarked
package dev.wasl.server.cli;

import org.jspecify.annotations.NullMarked;
