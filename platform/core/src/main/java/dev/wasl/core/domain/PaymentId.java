package dev.wasl.core.domain;

import com.fasterxml.jackson.annotation.JsonValue;

/** Such as {@code pay_01J9…}. */
public record PaymentId(@JsonValue String value) {
    @Override
    public String toString() {
        return value;
    }
}
