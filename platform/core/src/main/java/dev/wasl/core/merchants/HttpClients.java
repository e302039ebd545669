package dev.wasl.core.merchants;

import dev.wasl.spi.call.Http;

/**
 * @param trusted for the URLs in the configuration file
 * @param guarded for stored ones, which come from people who do not own the server. It reaches no private address
 */
public record HttpClients(Http trusted, Http guarded) {
    public Http of(boolean stored) {
        return stored ? guarded : trusted;
    }
}
