package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

record NoticeChecks<S>(TestAccount<S> account, Sample sample) {
    private static final String OTHER_SECRET = "0123456789abcdef-of-another-account";

    Stream<DynamicTest> all() {
        return Stream.of(
                check("gives the stated facts, in minor units", this::givesTheStatedFacts),
                check("is refused under a wrong secret", this::isRefusedUnderAWrongSecret),
                check("verifies while the secret is rotated", this::survivesRotation),
                check("proves nothing new when tampered with", this::survivesTampering),
                check("is only ever Malformed when broken", this::throwsOnlyMalformed),
                check("reads the same from storage a year later", this::canBeReadAgain),
                check("leaves no secret in what is stored", this::storesNoSecret));
    }

    /** Each altered notice must be refused, be a hint, or say no more than the genuine one. */
    void survivesTampering() {
        List<Finding> genuine = account.receive(sample.notice()).findings();
        List<String> believed = new ArrayList<>();
        tampered().forEach((change, notice) -> {
            try {
                if (account.verifies(notice)) {
                    List<Finding> findings = account.receive(notice).findings();
                    if (!Findings.isHarmless(findings, genuine)) {
                        believed.add(change + " gives " + findings);
                    }
                }
            } catch (Malformed unreadable) {
                // The host stores it for a person, and no money moves.
            }
        });
        assertThat(believed)
                .as("altered notices that were believed, though the genuine one gives %s", genuine)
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
        TestAccount<S> other = account.withSigningSecret(secret -> OTHER_SECRET);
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
                account.withSigningSecret(secret -> List.of(OTHER_SECRET, secret)),
                account.withSigningSecret(secret -> List.of(secret, OTHER_SECRET)))) {
            assertThat(rotating.receive(sample.notice()).findings()).isEqualTo(genuine);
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
                "the signed text", account.provider().signature(sample.notice()).signedText());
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
        return Tampering.of(
                sample.notice(), account.provider().signature(sample.notice()).signedText());
    }

    private DynamicTest check(String what, Executable check) {
        return dynamicTest(sample.name() + ": " + what, check);
    }
}
