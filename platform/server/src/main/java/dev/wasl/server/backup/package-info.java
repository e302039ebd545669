/**
 * A backup is a zip file: a manifest, then each table in PostgreSQL's text format, all from one snapshot. It depends on
 * neither the processor nor the server's version, so it also moves data between the embedded database and another.
 */
@NullMarked
package dev.wasl.server.backup;

import org.jspecify.annotations.NullMarked;
