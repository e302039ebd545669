package dev.wasl.server.cli;

import dev.wasl.server.host.Host;
import java.time.Clock;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

@Command(name = "serve", description = "Migrate the database and serve.")
final class ServeCommand extends ConfiguredCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);

    @Override
    public Integer call() throws InterruptedException {
        ClassArchive.maintain();
        Host host = Host.start(existingConfigFile(), System.getenv(), Clock.systemUTC());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            LOG.info("Wasl is stopping");
            host.drain();
            LOG.info("Wasl has stopped");
        }));
        LOG.info("Wasl is listening on {}", host.localUrl());
        // Not through the log, which is often sent elsewhere.
        host.inviteFirstAdmin()
                .ifPresent(link -> out().printf(
                                "%nTo become the console's first admin, open this link within an hour. It works once.%n%n  %s%n%n",
                                link)
                        .flush());
        Thread.currentThread().join();
        return 0;
    }
}
