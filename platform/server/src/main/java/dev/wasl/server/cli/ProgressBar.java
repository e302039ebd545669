package dev.wasl.server.cli;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** One line on a terminal, which appears only once the work has taken a while. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final String ERASE = "\r\033[K";

    private final PrintWriter terminal;
    private final long startedAt = System.nanoTime();
    private boolean shown;

    ProgressBar(PrintWriter terminal) {
        this.terminal = terminal;
    }

    /** Without a total, which is zero then, it shows the count alone. */
    synchronized void show(String step, long done, long total) {
        if (System.nanoTime() - startedAt >= QUIET_NANOS) {
            int filled = total == 0 ? 0 : (int) (WIDTH * Math.min(done, total) / total);
            terminal.print(ERASE
                    + (total == 0
                            ? String.format(Locale.ROOT, "%s %,d rows", step, done)
                            : String.format(
                                    Locale.ROOT,
                                    "%s [%s%s] %,d of %,d",
                                    step,
                                    "#".repeat(filled),
                                    "-".repeat(WIDTH - filled),
                                    done,
                                    total)));
            terminal.flush();
            shown = true;
        }
    }

    @Override
    public synchronized void close() {
        if (shown) {
            terminal.print(ERASE);
            terminal.flush();
        }
    }
}
