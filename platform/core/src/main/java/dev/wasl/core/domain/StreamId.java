package dev.wasl.core.domain;

import com.fasterxml.jackson.annotation.JsonValue;

/** Wasl's id for a stream of events: an order, a case that belongs to no order, or a batch of fees. */
public record StreamId(@JsonValue String value) {
    @Override
    public String toString() {
        return value;
    }
}
