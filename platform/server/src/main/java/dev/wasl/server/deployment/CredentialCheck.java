package dev.wasl.server.deployment;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.connections.OpenConnection;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.merchants.Dialer;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.time.Clock;
import java.util.Optional;

/** What came of trying an account's credentials at its gateway. The detail holds no secret. */
public record CredentialCheck(boolean ok, Result result, String detail) {
    public enum Result {
        OK,
        REFUSED,
        UNREACHABLE,
        UNSUPPORTED
    }

    public static final CredentialCheck NOT_TRIED =
            of(Result.UNSUPPORTED, "the settings are well formed; the credentials were not tried");

    private static final CredentialCheck ACCEPTED = of(Result.OK, "the gateway accepts the credentials");

    private static CredentialCheck of(Result result, String detail) {
        return new CredentialCheck(result == Result.OK || result == Result.UNSUPPORTED, result, detail);
    }

    /** It waits for the gateway. */
    public static <S> CredentialCheck run(AccountSettings<S> account, Http http, Pins pins, Clock clock) {
        if (account.configured().simulate()) {
            return of(Result.OK, "simulated");
        }
        Inquiries<S> inquiries = account.provider().inquiries().orElse(null);
        if (inquiries == null) {
            return account.provider()
                    .connector()
                    .map(connector -> connect(account, connector, (Dialer) http, clock))
                    .orElse(NOT_TRIED);
        }
        Account<S> with = new Account<>(account.settings(), http, clock);
        Optional<AccountsRecord> pinned = pins.account(
                        account.merchant().id(), account.claim().provider(), false)
                .filter(row -> row.getGatewayId() != null);
        Outcome<Optional<String>> outcome;
        try {
            outcome = inquiries.checkCredentials(with).map(accepted -> Optional.empty());
            if (outcome instanceof Outcome.Done && pinned.isPresent()) {
                outcome = inquiries
                        .identify(with)
                        .map(id -> id.flatMap(said -> Registration.mismatch(pinned.get(), said)));
            }
        } catch (RuntimeException | LinkageError e) {
            outcome = new Outcome.Unknown<>(requireNonNullElse(e.getMessage(), e.toString()));
        }
        if (outcome instanceof Outcome.Done<Optional<String>> mismatch) {
            return mismatch.value()
                    .map(problem -> of(Result.REFUSED, "it " + problem))
                    .orElse(ACCEPTED);
        }
        return failed(account, outcome);
    }

    private static <S> CredentialCheck connect(
            AccountSettings<S> account, Connector<S> connector, Dialer dialer, Clock clock) {
        try (OpenConnection<S> open =
                OpenConnection.standalone(connector, account.settings(), account.guard(), dialer, clock, alert -> {})) {
            Outcome<?> outcome = open.connection().check();
            return outcome instanceof Outcome.Done ? ACCEPTED : failed(account, outcome);
        } catch (RuntimeException | LinkageError e) {
            return failed(account, new Outcome.Unknown<>(requireNonNullElse(e.getMessage(), e.toString())));
        }
    }

    private static CredentialCheck failed(AccountSettings<?> account, Outcome<?> outcome) {
        String reason = account.masker().excerpt(GatewayCalls.reasonOf(outcome));
        return isUnauthorized(outcome)
                ? of(Result.REFUSED, "the gateway refuses the credentials: " + reason)
                : of(Result.UNREACHABLE, "the credentials could not be checked: " + reason);
    }

    private static boolean isUnauthorized(Outcome<?> outcome) {
        return (outcome instanceof Outcome.Refused<?> refused && refused.unauthorized())
                || (outcome instanceof Outcome.TryLater<?> later && later.unauthorized());
    }
}
