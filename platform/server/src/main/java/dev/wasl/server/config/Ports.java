package dev.wasl.server.config;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Loopback ports for a server that binds later, or again after a crash. They lie below the ephemeral ports, which the
 * system may give to any other socket in the meantime.
 */
public final class Ports {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int FIRST = 20_000;
    private static final int COUNT = 10_000;

    // Counting gives one process different ports, and the random start keeps processes apart.
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

    private Ports() {}

    public static int free() {
        return IntStream.generate(() -> FIRST + Math.floorMod(NEXT.getAndIncrement(), COUNT))
                .limit(COUNT)
                .filter(Ports::isFree)
                .findFirst()
                .orElseThrow(() -> new ConfigError(
                        "cannot listen on " + LOOPBACK + " at any port from " + FIRST + " to " + (FIRST + COUNT - 1)));
    }

    public static boolean isFree(int port) {
        try (ServerSocket trial = new ServerSocket(port, 1, InetAddress.getAllByName(LOOPBACK)[0])) {
            return trial.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
