/** What every request to the core shares, whether it comes from the API, the console or a command. */
@NullMarked
package dev.wasl.core.request;

import org.jspecify.annotations.NullMarked;
