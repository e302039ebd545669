/** Connections, transactions, migrations, and statements that handle many rows at once. */
@NullMarked
package dev.wasl.core.database;

import org.jspecify.annotations.NullMarked;
