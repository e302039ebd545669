package dev.wasl.core.merchants;

/** What an API key may do. */
public enum Scope {
    READ,
    PAY,
    REFUND,
    ADMIN;

    /** Each scope includes reading, and {@code ADMIN} includes all. */
    public boolean includes(Scope other) {
        return this == other || this == ADMIN || other == READ;
    }
}
