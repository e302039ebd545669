/**
 * {@code wasl certify}: tries a plugin against its gateway's test mode. It calls the plugin itself and keeps everything
 * in memory, so it cannot change a host's books.
 */
@NullMarked
package dev.wasl.server.certify;

import org.jspecify.annotations.NullMarked;
