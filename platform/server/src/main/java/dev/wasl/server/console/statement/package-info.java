/** The console's pages for files from gateways and banks, and for the payouts between them. */
@NullMarked
package dev.wasl.server.console.statement;

import org.jspecify.annotations.NullMarked;
