/** The HTTP server, and what all its routes share. */
@NullMarked
package dev.wasl.server.web;

import org.jspecify.annotations.NullMarked;
