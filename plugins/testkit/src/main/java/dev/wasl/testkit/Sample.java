package dev.wasl.testkit;

import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import java.util.List;

/**
 * A genuine notice and what it means.
 *
 * @param findings with amounts written out in minor units
 * @param confidential text in the body that must not be stored, such as a card token
 */
public record Sample(String name, Notice notice, List<Finding> findings, List<String> confidential) {
    public static Sample of(String name, Notice notice, Finding... findings) {
        return new Sample(name, notice, List.of(findings), List.of());
    }

    public Sample neverStoring(String... text) {
        return new Sample(name, notice, findings, List.of(text));
    }
}
