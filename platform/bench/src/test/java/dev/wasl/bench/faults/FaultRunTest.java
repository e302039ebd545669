package dev.wasl.bench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class FaultRunTest {
    @Test
    void everyPromiseSurvivesKillsOutagesAndMisbehavingGateways(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException {
        Report report = new Report();
        try (Lab lab =
                new Lab(folder, new Lab.Options(0.006, "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", false, 1), report)) {
            Scenario.FAULTS.runIn(lab);
        }
        assertThat(report.failures()).as(report.markdown()).isEmpty();
    }
}
