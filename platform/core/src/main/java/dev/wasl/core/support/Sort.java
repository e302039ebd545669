package dev.wasl.core.support;

/** The direction of a list whose ids sort by time. */
public enum Sort {
    OLDEST,
    NEWEST
}
