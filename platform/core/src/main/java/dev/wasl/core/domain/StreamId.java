package dev.wasl.core.domain;

import com.fasterxml.jackson.annotation.JsonValue;

/** Wasl's id for a stream of events: an order's, or that of something which belongs to no order, such as a payout. */
public record StreamId(@JsonValue String value) {
    @Override
    public String toString() {
        return value;
    }
}
