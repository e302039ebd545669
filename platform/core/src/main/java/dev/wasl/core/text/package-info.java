/** Ids, names, hashes and JSON: the forms in which values are stored and shown. */
@NullMarked
package dev.wasl.core.text;

import org.jspecify.annotations.NullMarked;
