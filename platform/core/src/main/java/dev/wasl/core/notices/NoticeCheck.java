package dev.wasl.core.notices;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks one notice against the accounts that it may be for. */
sealed interface NoticeCheck {
    boolean isGenuineFor(GatewayAccount<?> account);

    /** Whether some account could not tell if the notice is its own. */
    boolean isUndecided();

    /** Whether every byte of the body is proven, for an account for which it is genuine. */
    boolean coversBody(GatewayAccount<?> account);

    /** What was signed, for such an account. */
    List<String> signedTexts(GatewayAccount<?> account);

    /** Tries the accounts' signing secrets. */
    record BySecret(Signature signature, Notice notice) implements NoticeCheck {
        @Override
        public boolean isGenuineFor(GatewayAccount<?> account) {
            return account.signed(signature);
        }

        @Override
        public boolean isUndecided() {
            return false;
        }

        @Override
        public boolean coversBody(GatewayAccount<?> account) {
            return account.guarded(() -> signature.covers(notice.body()));
        }

        @Override
        public List<String> signedTexts(GatewayAccount<?> account) {
            return account.guarded(() -> account.signingSecrets().stream()
                    .flatMap(key -> signature.textsSignedWith(key).stream())
                    .distinct()
                    .toList());
        }
    }

    /** Asks the plugin's verifier, once for each account. It may wait for the gateway. */
    final class ByVerifier implements NoticeCheck {
        private static final Logger LOG = LoggerFactory.getLogger(NoticeCheck.class);

        private final Notice notice;
        private final Function<Integer, VerifierClient> clients;
        private final Map<Integer, Outcome<Verifier.Result>> outcomes = new HashMap<>();

        /** @param clients by account id */
        ByVerifier(Notice notice, Function<Integer, VerifierClient> clients) {
            this.notice = notice;
            this.clients = clients;
        }

        @Override
        public boolean isGenuineFor(GatewayAccount<?> account) {
            return outcomes.computeIfAbsent(account.id(), id -> ask(account))
                            instanceof Outcome.Done<Verifier.Result> done
                    && done.value() instanceof Verifier.Genuine;
        }

        @Override
        public boolean isUndecided() {
            return !outcomes.values().stream().allMatch(Outcome.Done.class::isInstance);
        }

        @Override
        public boolean coversBody(GatewayAccount<?> account) {
            return verdict(account).coversBody();
        }

        @Override
        public List<String> signedTexts(GatewayAccount<?> account) {
            return List.of(verdict(account).signedText());
        }

        private Verifier.Genuine verdict(GatewayAccount<?> account) {
            return (Verifier.Genuine)
                    ((Outcome.Done<Verifier.Result>) requireNonNull(outcomes.get(account.id()))).value();
        }

        private static Http.Response sendToOwnServer(GatewayAccount<?> account, Http.Request request) {
            Semaphore places = account.guard().ownServers();
            if (!places.tryAcquire()) {
                throw new Http.NoAnswer("too many notices are waiting for a base_url", false);
            }
            try {
                return account.http().send(request);
            } finally {
                places.release();
            }
        }

        private <S> Outcome<Verifier.Result> ask(GatewayAccount<S> account) {
            AtomicBoolean called = new AtomicBoolean();
            Http http = request -> {
                called.set(true);
                return account.vouchesForItself()
                        ? sendToOwnServer(account, request)
                        : account.http().send(request);
            };
            VerifierClient client = clients.apply(account.id());
            Outcome<Verifier.Result> outcome;
            try {
                outcome = requireNonNull(account.withTimeout(() ->
                        client.verify(account.provider().verifier().orElseThrow(), account.settings(), http, notice)));
            } catch (Throwable e) {
                LOG.warn(
                        "The {} plugin failed on an unverified notice: {}",
                        account.pluginId(),
                        e.getClass().getName());
                return new Outcome.Unknown<>("the plugin failed");
            }
            // Calls are rate limited, so forgeries cannot fill the log with this.
            if (called.get() && !(outcome instanceof Outcome.Done)) {
                LOG.warn(
                        "A notice for {} could not be verified: {}",
                        account,
                        account.masker().excerpt(GatewayCalls.reasonOf(outcome)));
            }
            return outcome;
        }
    }
}
