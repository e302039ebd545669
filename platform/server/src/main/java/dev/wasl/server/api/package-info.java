/** The merchants' API, under {@code /v1}. */
@NullMarked
package dev.wasl.server.api;

import org.jspecify.annotations.NullMarked;
