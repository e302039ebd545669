package dev.wasl.bench;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.scenario.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "platform/bench/run",
        description =
                "Runs scenarios against the built product. Exits with 1 if a check fails; a missed target does not.",
        showDefaultValues = true)
public final class Bench implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO", description = "Any of ${COMPLETION-CANDIDATES}; all if none is named.")
    private List<Scenario> scenarios = new ArrayList<>();

    @Option(names = "--scale", description = "Multiplies every size. Targets are meant for 1.")
    private double scale = 1;

    @Option(names = "--java-opts", description = "More options for each host's JVM, such as a flight recording.")
    private String javaOptions = "";

    @Option(names = "--no-peer", description = "Run Wasl's side alone.")
    private boolean noPeer;

    @Option(names = "--baseline", description = "Another build's target/wasl, which takes its turns in `notices`.")
    private Optional<Path> baseline = Optional.empty();

    @Option(names = "--seed", description = "Decides the schedule of faults.")
    private long seed = 1;

    @Option(names = "--no-build", description = "Use the last build as it is.")
    boolean noBuild;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Report report = new Report();
        Lab.Options options = new Lab.Options(scale, javaOptions, !noPeer, seed, baseline);
        try (Lab lab = new Lab(Lab.HOME.resolveSibling("bench"), options, report)) {
            Runtime.getRuntime().addShutdownHook(new Thread(lab::close));
            for (Scenario scenario : scenarios.isEmpty() ? List.of(Scenario.values()) : scenarios) {
                scenario.runIn(lab);
            }
        } finally {
            System.out.print(report.markdown());
        }
        return report.failures().isEmpty() ? 0 : 1;
    }
}
