/** Reports as files, which the API and the console both send. */
@NullMarked
package dev.wasl.server.export;

import org.jspecify.annotations.NullMarked;
