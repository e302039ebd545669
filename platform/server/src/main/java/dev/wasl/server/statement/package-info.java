/** Reads a gateway's statement as accountants save it, in CSV or XLSX. What could mean two things is refused. */
@NullMarked
package dev.wasl.server.statement;

import org.jspecify.annotations.NullMarked;
