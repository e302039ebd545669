package dev.wasl.iso8583;

import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Matches answers to requests, in whatever order and on whichever channel they come. A waiting request takes no thread. */
final class Exchanges {
    /** So many ended requests are remembered, to tell a late or repeated answer from one that is nobody's. */
    private static final int REMEMBERED = 50_000;

    private record Key(String answerType, String traceNumber) {
        static Key of(Message message) {
            return new Key(
                    message.answerType(), message.find(Message.TRACE_NUMBER).orElse(""));
        }
    }

    /** Trace numbers come round again, so an answer must also agree in those of these that it echoes. */
    private record Echo(
            @Nullable String reference, @Nullable String terminal) {
        static Echo of(Message message) {
            return new Echo(
                    message.find(Message.REFERENCE).map(String::strip).orElse(null),
                    message.find(Message.TERMINAL).map(String::strip).orElse(null));
        }

        boolean agreesWith(Echo other) {
            return agree(reference, other.reference) && agree(terminal, other.terminal);
        }

        private static boolean agree(@Nullable String one, @Nullable String other) {
            return one == null || other == null || one.equals(other);
        }
    }

    private record Waiting(
            Echo echo, Object channel, CompletableFuture<Outcome<Message>> answer, Consumer<Message> late) {}

    private record Ended(Echo echo, Consumer<Message> late) {}

    private final Map<Key, Waiting> waiting = new HashMap<>();
    private final Map<Key, Ended> ended = new LinkedHashMap<>();

    synchronized int size() {
        return waiting.size();
    }

    /**
     * Empty if a request with its trace number is still waiting.
     *
     * @param late takes an answer that comes after the result was unknown
     */
    synchronized Optional<CompletableFuture<Outcome<Message>>> expect(
            Message request, Object channel, Duration timeout, Consumer<Message> late) {
        Key key = Key.of(request);
        Waiting entry = new Waiting(Echo.of(request), channel, new CompletableFuture<>(), late);
        if (waiting.putIfAbsent(key, entry) != null) {
            return Optional.empty();
        }
        return Optional.of(entry.answer()
                .completeOnTimeout(
                        new Outcome.Unknown<>("the bank gave no answer in " + timeout.toMillis() + " ms"),
                        timeout.toMillis(),
                        TimeUnit.MILLISECONDS)
                .whenComplete((outcome, never) -> end(key, entry, outcome instanceof Outcome.Done)));
    }

    private synchronized void end(Key key, Waiting entry, boolean answered) {
        waiting.remove(key);
        ended.remove(key);
        ended.put(key, new Ended(entry.echo(), answered ? repeated -> {} : entry.late()));
        if (ended.size() > REMEMBERED) {
            ended.remove(ended.keySet().iterator().next());
        }
    }

    /** False if it answers no request that is known here. */
    boolean deliver(Message answer) {
        Key key = Key.of(answer);
        Echo echo = Echo.of(answer);
        Waiting entry;
        Ended earlier;
        synchronized (this) {
            entry = waiting.get(key);
            earlier = ended.get(key);
        }
        if (entry != null && entry.echo().agreesWith(echo)) {
            if (!entry.answer().complete(new Outcome.Done<>(answer))
                    && !(entry.answer().join() instanceof Outcome.Done)) {
                entry.late().accept(answer);
            }
            return true;
        } else if (earlier != null && earlier.echo().agreesWith(echo)) {
            earlier.late().accept(answer);
            return true;
        }
        return false;
    }

    /** Ends every request that waits on the channel as unknown. */
    void abandon(Object channel, String reason) {
        List<Waiting> lost;
        synchronized (this) {
            lost = waiting.values().stream()
                    .filter(entry -> entry.channel().equals(channel))
                    .toList();
        }
        lost.forEach(entry ->
                entry.answer().complete(new Outcome.Unknown<>("the link was lost before the answer: " + reason)));
    }
}
