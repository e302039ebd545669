package dev.wasl.core.domain;

import dev.wasl.core.support.Rejection;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** What the tests of random commands share. */
final class RandomPlay {
    private RandomPlay() {}

    /** Unless the command is rejected, runs the check with the order as it was before. A failure names the history. */
    static void play(int seed, InMemoryOrder books, Command command, Consumer<Order> check) {
        Order before = books.order();
        try {
            if (isTaken(books, command)) {
                check.accept(before);
            }
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ", " + command + " after " + books.events, e);
        }
    }

    static <T> T pick(Random random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static boolean isTaken(InMemoryOrder books, Command command) {
        try {
            books.take(command);
            return true;
        } catch (Rejection refused) {
            return false;
        }
    }
}
