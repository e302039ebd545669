package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Fact;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The suite that every plugin inherits. Each ability that the provider offers is checked: against its simulator, if it
 * has one, and against its samples and recordings.
 *
 * @param <S> one account's typed settings
 */
public abstract class Conformance<S> {
    protected abstract Provider<S> provider();

    /** A test account's section of the configuration, with the one signing secret that signed the samples. */
    protected abstract Map<String, Object> settings();

    /** One of each kind of notice, written from the gateway's documentation and not by the plugin's own code. */
    protected List<Sample> samples() {
        return List.of();
    }

    /** Files of calls and their answers, to replay. By default, each JSON file in {@code src/test/resources/recordings}. */
    protected List<Path> recordings() {
        return Recording.filesIn(Path.of("src", "test", "resources", "recordings"));
    }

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

    /** Answers the calls that a verifier makes about the samples. If it is empty, the simulator does. */
    protected Optional<Http> verifierGateway() {
        return Optional.empty();
    }

    /** The ways in which a confirmation can end at this gateway. The simulator must show each. */
    protected Set<Confirmations.Status> confirmationResults() {
        return EnumSet.allOf(Confirmations.Status.class);
    }

    /** What the decline of a saved card can advise at this gateway. The simulator must show each. */
    protected Set<Fact.Advice> declineAdvice() {
        return EnumSet.allOf(Fact.Advice.class);
    }

    /**
     * Make it false only if the gateway cannot find a checkout by Wasl's reference, and nobody can pay one without the
     * answer that opened it. An inquiry may then find nothing about a checkout whose answer was lost.
     */
    protected boolean findsCheckoutsByReference() {
        return true;
    }

    /**
     * The currencies that the gateway's documentation counts in neither major nor ISO 4217 minor units, each with the
     * power of ten that turns a major unit into the gateway's: 2 for krónur that are sent in hundredths.
     */
    protected Map<String, Integer> currencyExponents() {
        return Map.of();
    }

    /** The page that must hold the table of the settings. By default it is the gateway's page in Wasl's manual, if any. */
    protected Optional<Path> documentation() {
        return Optional.of(Path.of("..", "docs", "gateways", provider().id() + ".md"))
                .filter(Files::exists);
    }

    @TestFactory
    public final Stream<DynamicTest> configuration() {
        return new SettingsChecks<>(provider(), settings(), documentation()).all();
    }

    @TestFactory
    public final Stream<DynamicTest> notices() {
        List<Sample> samples = samples();
        if (!provider().sendsNotices()) {
            return Stream.of(check(
                    "a plugin that gets no notices has no samples of them",
                    () -> assertThat(samples).isEmpty()));
        }
        assertThat(samples).as("signed samples").isNotEmpty();
        TestAccount<S> account = new TestAccount<>(provider(), settings());
        TestAccount<S> verifying = verifierGateway().map(account::verifyingWith).orElse(account);
        return samples.stream().flatMap(sample -> new NoticeChecks<>(verifying, sample).all());
    }

    @TestFactory
    public final Stream<DynamicTest> calls() {
        Stream<DynamicTest> replays =
                recordings().stream().flatMap(file -> Recording.replay(provider(), settings(), file));
        Provider<S> provider = provider();
        if (provider.simulator().isEmpty()) {
            return replays;
        }
        if (provider.connector().isPresent() && provider.reversals().isPresent()) {
            return Checks.concat(ReversalChecks.all(provider, purchase()), replays);
        }
        return Checks.concat(
                new PaymentChecks<>(provider, purchase()).all(),
                new AmountChecks<>(provider, purchase(), currencyExponents()).all(),
                new InquiryChecks<>(provider, purchase(), findsCheckoutsByReference()).all(),
                new ConfirmationChecks<>(provider, purchase(), confirmationResults()).all(),
                new SavedCardChecks<>(provider, purchase(), declineAdvice()).all(),
                new RefundChecks<>(provider, purchase()).all(),
                new HoldChecks<>(provider, purchase().withHold(true)).all(),
                replays);
    }
}
