package dev.wasl.core.merchants;

import org.jspecify.annotations.Nullable;

/**
 * An account in the list of one way of paying.
 *
 * @param method null for the one that the plugin names for the way
 * @param weight its share of first tries, or {@link #IN_ORDER}
 */
public record WayAccount(String provider, @Nullable String method, int weight) {
    public static final int IN_ORDER = 0;
}
