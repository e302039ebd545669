package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.simulator.Simulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

record NoticeChecks<S>(TestAccount<S> account, Sample sample) {

    Stream<DynamicTest> all() {
        return Checks.concat(
                Stream.of(check("gives the stated facts, in minor units", this::givesTheStatedFacts)),
                Checks.when(
                        !account.usage().signingSecrets().isEmpty(),
                        check("is refused under a wrong secret", this::isRefusedUnderAWrongSecret),
                        check("verifies while the secret is rotated", this::survivesRotation)),
                Checks.when(
                        account.provider().verifier().isPresent(),
                        check("is neither genuine nor forged while the gateway is down", this::waitsForTheGateway)),
                Stream.of(
                        check("proves nothing new when tampered with", this::survivesTampering),
                        check("is only ever Malformed when broken", this::throwsOnlyMalformed),
                        check("reads the same from storage a year later", this::canBeReadAgain),
                        check("leaves no secret in what is stored", this::storesNoSecret)));
    }

    /** Each altered notice must be refused, be a hint, or say no more than the genuine one. */
    void survivesTampering() {
        List<Finding> genuine = account.receive(sample.notice()).findings();
        boolean coversBody = account.genuine(sample.notice()).coversBody();
        List<String> believed = new ArrayList<>();
        tampered().forEach((change, notice) -> {
            try {
                if (account.verifies(notice)) {
                    List<Finding> findings = account.receive(notice).findings();
                    if (!Findings.isHarmless(findings, genuine)
                            || (coversBody
                                    && !Arrays.equals(
                                            notice.body(), sample.notice().body()))) {
                        believed.add(change);
                    }
                }
            } catch (Malformed unreadable) {
                // The host stores it for a person, and no money moves.
            }
        });
        assertThat(believed)
                .withFailMessage("these altered notices were believed: %s", believed)
                .isEmpty();
    }

    private void givesTheStatedFacts() {
        Provider<S> provider = account.provider();
        List<Finding> findings = account.receive(sample.notice()).findings();
        assertThat(findings).isEqualTo(sample.findings());
        if (Findings.facts(findings, Fact.Hint.class).findAny().isPresent()) {
            assertThat(provider.inquiries())
                    .as("inquiries, which a plugin that gives hints needs")
                    .isPresent();
        }
    }

    private void isRefusedUnderAWrongSecret() {
        TestAccount<S> other = account.withSigningSecret(NoticeChecks::another);
        assertThat(other.verifies(sample.notice()))
                .as("verified by another account's secret")
                .isFalse();
        // Among these are the notice without its signature, and with an empty one.
        tampered()
                .forEach((change, notice) -> assertThat(other.verifies(notice))
                        .as("verified by another account's secret after: %s", change)
                        .isFalse());
    }

    private void survivesRotation() {
        List<Finding> genuine = account.receive(sample.notice()).findings();
        for (TestAccount<S> rotating : List.of(
                account.withSigningSecret(secret -> List.of(another(secret), secret)),
                account.withSigningSecret(secret -> List.of(secret, another(secret))))) {
            assertThat(rotating.receive(sample.notice()).findings()).isEqualTo(genuine);
        }
    }

    private void waitsForTheGateway() {
        for (Http.Response page : UnclearAnswers.PAGES) {
            AtomicBoolean called = new AtomicBoolean();
            TestAccount<S> cutOff = account.verifyingWith(request -> {
                called.set(true);
                return page;
            });
            Outcome<Verifier.Result> outcome = Outcomes.caught(() -> cutOff.verify(sample.notice()));
            assertThat(called.get() && outcome instanceof Outcome.Done)
                    .withFailMessage("%s was read as %s", UnclearAnswers.describe(page), outcome)
                    .isFalse();
        }
    }

    /** Reading is tried unverified too, since a gateway can sign nonsense. */
    private void throwsOnlyMalformed() {
        Provider<S> provider = account.provider();
        List<Consumer<Notice>> steps = List.of(
                account::verifies,
                provider::claimedReferences,
                provider::scopeOf,
                notice -> provider.read(notice, account.settings()));
        tampered()
                .forEach((change, notice) -> steps.forEach(step -> {
                    try {
                        step.accept(notice);
                    } catch (Malformed e) {
                        account.assertNoSecretIn("an error's message", e);
                    } catch (RuntimeException e) {
                        throw new AssertionError("expected Malformed after: " + change, e);
                    }
                }));
    }

    private void canBeReadAgain() {
        Notice notice = sample.notice();
        Reading reading = account.receive(notice);
        Notice stored = new Notice(
                notice.headers(),
                notice.query(),
                storedBody(reading),
                notice.receivedAt().plus(Duration.ofDays(365)));
        assertThat(account.provider().read(stored, account.settings()).findings().stream()
                        .map(Findings::essence))
                .containsExactlyElementsOf(
                        reading.findings().stream().map(Findings::essence).toList());
    }

    private void storesNoSecret() {
        Reading reading = account.receive(sample.notice());
        account.assertNoSecretIn("the findings or the reply", reading);
        account.assertNoSecretIn(
                "the signed text", account.genuine(sample.notice()).signedText());
        assertThat(storedBody(reading)).asString(UTF_8).as("the stored body").doesNotContain(Simulator.CARD_TOKEN);
        for (String text : sample.confidential()) {
            assertThat(sample.notice().body()).asString(UTF_8).as("the sample").contains(text);
            assertThat(storedBody(reading))
                    .asString(UTF_8)
                    .as("the stored body")
                    .doesNotContain(text);
        }
    }

    private byte[] storedBody(Reading reading) {
        return requireNonNullElse(reading.redactedBody(), sample.notice().body());
    }

    private Map<String, Notice> tampered() {
        return Tampering.of(sample.notice(), account.genuine(sample.notice()).signedText());
    }

    /** Another secret with the same prefix, length and alphabet. The last characters of base64 may carry no bits. */
    private static String another(String secret) {
        char[] text = secret.toCharArray();
        int at = Math.max(0, text.length - 5);
        while (at > 0 && !Character.isLetterOrDigit(text[at])) {
            at--;
        }
        char first = Character.isDigit(text[at]) ? '0' : Character.isUpperCase(text[at]) ? 'A' : 'a';
        text[at] = text[at] == first ? (char) (first + 1) : first;
        return new String(text);
    }

    private DynamicTest check(String what, Executable check) {
        return Checks.check(sample.name() + ": " + what, check);
    }
}
