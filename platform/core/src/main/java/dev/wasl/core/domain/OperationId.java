package dev.wasl.core.domain;

import com.fasterxml.jackson.annotation.JsonValue;

/** The id of a money operation, such as a refund's {@code re_01J9…}. */
public record OperationId(@JsonValue String value) {
    @Override
    public String toString() {
        return value;
    }
}
