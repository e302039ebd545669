/** The HTTP client for gateways and merchants' endpoints. */
@NullMarked
package dev.wasl.server.client;

import org.jspecify.annotations.NullMarked;
