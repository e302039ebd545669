package dev.wasl.core.domain;

import com.fasterxml.jackson.annotation.JsonValue;

/** The merchant's own name for an order, such as {@code A-1042}. */
public record OrderName(@JsonValue String value) {
    @Override
    public String toString() {
        return value;
    }
}
