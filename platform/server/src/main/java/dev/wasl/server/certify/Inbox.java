package dev.wasl.server.certify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.notices.VerifierClient;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Verifies and keeps the notices about the run's payments. It accepts no other, so that the gateway sends those again
 * once the host is back.
 */
final class Inbox<S> {
    /** Anyone can post a notice, so a run keeps only so many. */
    private static final int MAX_NOTICES = 100;

    /** @param problem why it could not be verified or read, or null */
    record Received(
            TestPayment payment,
            Notice notice,
            boolean verified,
            @Nullable String problem) {}

    private final AccountSettings<S> account;
    private final S settings;
    private final Http http;
    private final VerifierClient verifierClient;
    private final List<TestPayment> payments = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Received> queue = new LinkedBlockingQueue<>();
    private final AtomicInteger notices = new AtomicInteger();

    private final AtomicInteger unverified = new AtomicInteger();

    Inbox(AccountSettings<S> account, Http http, Clock clock) {
        this.account = account;
        this.settings = account.freshSettings();
        this.http = http;
        this.verifierClient = new VerifierClient(clock);
    }

    void expect(TestPayment payment) {
        payments.add(payment);
    }

    Optional<TestPayment> payment(String reference) {
        return payments.stream()
                .filter(each -> each.request().reference().equals(reference))
                .findFirst();
    }

    /** The text to answer with, if the notice is accepted. */
    Optional<String> receive(Notice notice) {
        boolean verified = false;
        try {
            verify(notice);
            verified = true;
            Reading reading = account.provider().read(notice, settings);
            Optional<TestPayment> payment = payments.stream()
                    .filter(each -> reading.findings().stream().anyMatch(each::isSubjectOf))
                    .findFirst();
            payment.ifPresent(found -> keep(new Received(found, notice, true, null)));
            return payment.map(found -> requireNonNullElse(reading.reply(), ""));
        } catch (RuntimeException e) {
            unverified.addAndGet(verified ? 0 : 1);
            Optional<TestPayment> payment = claimedBy(notice);
            if (payment.isPresent()) {
                keep(new Received(payment.get(), notice, verified, requireNonNullElse(e.getMessage(), e.toString())));
            }
            return Optional.empty();
        }
    }

    private void keep(Received received) {
        if (notices.incrementAndGet() <= MAX_NOTICES) {
            queue.add(received);
        }
    }

    private Optional<TestPayment> claimedBy(Notice notice) {
        List<String> claimed = new ArrayList<>();
        try {
            claimed.addAll(account.provider().claimedReferences(notice));
        } catch (RuntimeException unreadable) {
            // Its text may still hold the reference.
        }
        String text = notice.query() + new String(notice.body(), UTF_8);
        return payments.stream()
                .filter(each ->
                        each.hasAnyOf(claimed) || text.contains(each.request().reference()))
                .findFirst();
    }

    private void verify(Notice notice) {
        Optional<Verifier<S>> verifier = account.provider().verifier();
        if (verifier.isEmpty()) {
            Signature signature = account.provider().signature(notice);
            if (account.usage().signingSecrets().stream().noneMatch(signature::isMadeWith)) {
                throw new Malformed("its signature does not match the signing secret");
            }
            return;
        }
        Outcome<Verifier.Result> outcome = verifierClient.verify(verifier.get(), settings, http, notice);
        if (!(outcome instanceof Outcome.Done<Verifier.Result> done)) {
            throw new Malformed(GatewayCalls.reasonOf(outcome));
        } else if (done.value() instanceof Verifier.Forged forged) {
            throw new Malformed(forged.reason());
        }
    }

    /** The next one, waiting for it at most this long. */
    Optional<Received> next(Duration wait) {
        try {
            return Optional.ofNullable(queue.poll(wait.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    /** How many did not verify, whoever they were for. */
    int unverified() {
        return unverified.get();
    }
}
