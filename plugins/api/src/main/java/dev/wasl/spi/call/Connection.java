package dev.wasl.spi.call;

/** One account's side of a {@link Connector}'s protocol, on one host. It outlives its channels. Thread-safe. */
public interface Connection extends AutoCloseable {

    /** Connects if need be, and makes a harmless request that is done only if the gateway accepts the account. */
    Outcome<?> check();

    /** Called about once a second, and never twice at once. It is the place for keep-alives. */
    default void tick() {}

    /** Takes its leave of the gateway, without waiting. The host then closes every channel that is still open. */
    @Override
    default void close() {}
}
