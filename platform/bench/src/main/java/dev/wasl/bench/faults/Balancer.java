package dev.wasl.bench.faults;

import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Stands before the hosts. Like a patient client, it sends a request again until some host gives a final answer. */
final class Balancer {
    /** Asking more often would take the processor from the hosts that are trying to come back. */
    private static final Duration REST = Duration.ofMillis(100);

    private final AtomicInteger turn = new AtomicInteger();
    private final List<Wasl> hosts = new CopyOnWriteArrayList<>();

    void add(Wasl host) {
        hosts.add(host);
    }

    Http.Response send(Http.Request request) {
        AtomicReference<Http.Response> answer = new AtomicReference<>();
        Await.until(request + " is answered", () -> {
            boolean answered = hosts.stream().anyMatch(any -> tryNext(request, answer));
            if (!answered) {
                Await.pause(REST);
            }
            return answered;
        });
        return requireNonNull(answer.get());
    }

    /** Of all errors, only 503 asks for another try. */
    private boolean tryNext(Http.Request request, AtomicReference<Http.Response> answer) {
        try {
            Http.Response response =
                    hosts.get(turn.incrementAndGet() % hosts.size()).send(request);
            answer.set(response);
            return response.status() != 503;
        } catch (Http.NoAnswer e) {
            return false;
        }
    }
}
