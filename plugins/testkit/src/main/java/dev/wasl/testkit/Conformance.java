package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The suite that every plugin inherits. Each ability that the provider offers is checked; the calls are checked only
 * if it has a simulator.
 *
 * @param <S> one account's typed settings
 */
public abstract class Conformance<S> {
    protected abstract Provider<S> provider();

    /** A test account's section of the configuration, with the one signing secret that signed the samples. */
    protected abstract Map<String, Object> settings();

    /** One of each kind of notice, written from the gateway's documentation and not by the plugin's own code. */
    protected abstract List<Sample> samples();

    /** What the simulated payer buys. Give it a fraction of a major unit, and at least a hundred minor units. */
    protected Checkouts.Purchase purchase() {
        return new Checkouts.Purchase(
                "A-1001",
                Money.of(15_025, "EGP"),
                new Checkouts.Customer("Test Payer", "payer@example.com", "+201001234567"),
                "Tea & كعك",
                null,
                "en");
    }

    @TestFactory
    public final Stream<DynamicTest> configuration() {
        return new SettingsChecks<>(provider(), settings()).all();
    }

    @TestFactory
    public final Stream<DynamicTest> notices() {
        List<Sample> samples = samples();
        assertThat(samples).as("signed samples").isNotEmpty();
        TestAccount<S> account = new TestAccount<>(provider(), settings());
        return samples.stream().flatMap(sample -> new NoticeChecks<>(account, sample).all());
    }

    @TestFactory
    public final Stream<DynamicTest> calls() {
        return provider().simulator().isPresent() ? new CallChecks<>(provider(), purchase()).all() : Stream.empty();
    }
}
