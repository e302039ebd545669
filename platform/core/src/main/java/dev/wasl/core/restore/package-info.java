/** What must be doubted once the database has gone back in time. */
@NullMarked
package dev.wasl.core.restore;

import org.jspecify.annotations.NullMarked;
