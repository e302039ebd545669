package dev.wasl.server.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogLinesTest {
    @Test
    void outsideTextForgesNoLineAndShowsNoPayerToken() {
        LoggingEvent event = new LoggingEvent(
                "",
                new LoggerContext().getLogger("dev.wasl.Jobs"),
                Level.WARN,
                "refused: {}",
                new IllegalStateException("at /pay/0123456789ABCDEF\nERROR forged"),
                new Object[] {
                    "x%2Fpay%2F0123456789ABCDEF\nERROR" + Character.toString(0x85) + Character.toString(0x2028)
                            + Character.toString(0x202E) + "\\/pay\\/0123456789ABCDEF"
                });
        event.setInstant(Instant.EPOCH);
        event.setMDCPropertyMap(Map.of("payment", "pay_1"));

        List<String> lines = new LogLines().doLayout(event).lines().toList();

        assertThat(lines.get(0))
                .isEqualTo(
                        "1970-01-01T00:00:00.000Z WARN Jobs: refused: x%2Fpay%2F[secret] ERROR   \\/pay\\/[secret] payment=pay_1");
        assertThat(lines.subList(1, lines.size()))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("\t") && !line.contains("ABCDEF"));
    }

    @Test
    void anOrdersTokenIsMaskedToo() {
        LoggingEvent event = new LoggingEvent(
                "",
                new LoggerContext().getLogger("dev.wasl.Jobs"),
                Level.WARN,
                "/checkout/0123456789ABCDEFGHJKMNPQRS, not /v1/checkout/sessions",
                null,
                null);
        event.setMDCPropertyMap(Map.of());

        assertThat(new LogLines().doLayout(event)).contains("/checkout/[secret], not /v1/checkout/sessions");
    }
}
