package dev.wasl.server.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.wasl.server.demo.Demo;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Run a small shop on simulated gateways, with no set-up. Loopback only; nothing is kept.")
final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The port (default: 8080). If it is taken, a free one is used.")
    private int port = 8080;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new ParameterException(spec.commandLine(), "--port must be from 0 to 65535");
        }
        // A line for each plugin and event would bury the tour.
        ((Logger) LoggerFactory.getLogger("dev.wasl")).setLevel(Level.WARN);
        PrintWriter out = spec.commandLine().getOut();
        Demo demo = new Demo(Clock.systemUTC());
        Runtime.getRuntime().addShutdownHook(new Thread(demo::close));
        demo.start(port, line -> out.printf("%s%n", line).flush());
        Thread.currentThread().join();
        return 0;
    }
}
