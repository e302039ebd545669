package dev.wasl.core.merchants;

import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connector;

/** Opens a channel for a plugin: a socket, or a way to its simulator. */
public interface Dialer {
    /** @throws dev.wasl.spi.call.Http.NoAnswer if it cannot */
    <S> Channel dial(Connector<S> connector, S settings, Channel.Listener listener);
}
