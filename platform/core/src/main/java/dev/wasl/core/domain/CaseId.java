package dev.wasl.core.domain;

import com.fasterxml.jackson.annotation.JsonValue;

/** Such as {@code case_01J9…}. */
public record CaseId(@JsonValue String value) {
    @Override
    public String toString() {
        return value;
    }
}
