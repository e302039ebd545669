package dev.wasl.core.request;

/** What a committed request is answered with. Making it may read the database, so it is left to the caller's thread. */
@FunctionalInterface
public interface Answer<T> {
    T get();
}
