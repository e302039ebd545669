/** Loads gateway plugins from jars, and swaps them while serving. Plugins are trusted code in this process. */
@NullMarked
package dev.wasl.server.plugin;

import org.jspecify.annotations.NullMarked;
