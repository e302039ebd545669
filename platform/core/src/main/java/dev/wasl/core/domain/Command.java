package dev.wasl.core.domain;

/**
 * One request to change an order. It may be decided twice, after a commit whose reply was lost, and must have one
 * effect. Most are records inside the classes named {@code *Commands} and {@code *Rules}.
 */
public interface Command {
    /**
     * Emits the events that it leads to.
     *
     * @throws Rejection if the order's state does not allow it
     * @throws InvalidField if one of its values cannot work
     */
    void decide(Decision decision);
}
