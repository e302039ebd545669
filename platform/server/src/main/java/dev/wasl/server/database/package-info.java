/** Connections to PostgreSQL, and the embedded server that runs when the configuration names no other. */
@NullMarked
package dev.wasl.server.database;

import org.jspecify.annotations.NullMarked;
