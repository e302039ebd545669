/**
 * What every page shares. Templates are in {@code src/main/jte}, and the resource folders {@code messages} and {@code
 * assets} hold the texts and the static files.
 */
@NullMarked
package dev.wasl.server.page;

import org.jspecify.annotations.NullMarked;
