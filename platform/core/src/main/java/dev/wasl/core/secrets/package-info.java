/** Encryption of the secrets that are stored in the database, and rotation of its key. */
@NullMarked
package dev.wasl.core.secrets;

import org.jspecify.annotations.NullMarked;
