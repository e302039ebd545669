package dev.wasl.core.store;

/**
 * One change to the books, for the {@link Writer}. It may be committed twice, after a commit whose reply was lost, and
 * must have one effect.
 */
public interface Write<R> {
    String merchant();

    /** Names all that it must lock. The transaction takes those locks, in one order, before it applies anything. */
    default void declare(Locks locks) {}

    /** It may throw {@link Rejection} or {@link InvalidField}, but only before its first effect. */
    R apply(WriteTransaction transaction);
}
