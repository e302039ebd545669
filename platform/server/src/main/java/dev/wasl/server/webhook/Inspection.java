package dev.wasl.server.webhook;

import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.merchants.Masker;
import dev.wasl.core.notices.VerifierClient;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Takes a capture through a plugin as the host would, for each of some accounts, and prints every step. */
public final class Inspection {
    private final Provider<?> provider;
    private final List<AccountSettings<?>> accounts;
    private final Instant at;
    private final Consumer<String> out;
    private final Masker masker;
    private final Http http;
    private final Map<String, VerifierClient> verifierClients = new HashMap<>();

    public Inspection(
            Provider<?> provider, List<AccountSettings<?>> accounts, Instant at, Http http, Consumer<String> out) {
        this.http = http;
        this.provider = provider;
        this.accounts = accounts;
        this.at = at;
        this.out = out;
        this.masker = new Masker(accounts.stream()
                .flatMap(account -> account.usage().secrets().stream())
                .toList());
    }

    /** Whether an account would verify and read it exactly as it was saved. */
    public boolean run(Capture saved) {
        Capture capture = saved.unchunked();
        capture.lengthMismatch().ifPresent(mismatch -> print("Note", mismatch));
        if (!verifies(capture)) {
            for (Map.Entry<String, Capture> original : capture.originals().entrySet()) {
                if (verifies(original.getValue())) {
                    print(
                            "Note",
                            "The body does not verify as saved: " + original.getKey()
                                    + ". What follows is with that undone.");
                    explain(original.getValue().notice(at));
                    return false;
                }
            }
        }
        return explain(capture.notice(at));
    }

    private boolean verifies(Capture capture) {
        if (provider.verifier().isPresent()) {
            return accounts.stream()
                    .anyMatch(
                            account -> verify(account, capture.notice(at)) instanceof Outcome.Done<Verifier.Result> done
                                    && done.value() instanceof Verifier.Genuine);
        }
        try {
            Signature signature = provider.signature(capture.notice(at));
            return accounts.stream()
                    .anyMatch(
                            account -> account.usage().signingSecrets().stream().anyMatch(signature::isMadeWith));
        } catch (Malformed e) {
            return false;
        }
    }

    private <S> Outcome<Verifier.Result> verify(AccountSettings<S> account, Notice notice) {
        return verifierClients
                .computeIfAbsent(account.toString(), any -> new VerifierClient(Clock.fixed(at, ZoneOffset.UTC)))
                .verify(account.provider().verifier().orElseThrow(), account.settings(), http, notice);
    }

    private boolean explain(Notice notice) {
        if (provider.verifier().isPresent()) {
            return checkEach(account -> checkByVerifier(account, notice));
        }
        Signature signature;
        try {
            signature = provider.signature(notice);
        } catch (Malformed e) {
            print("Refused", String.valueOf(e.getMessage()));
            print("Note", "It was judged as if it arrived at " + at + "; --at gives another time.");
            return false;
        }
        print("Signed text", signature.signedText());
        return checkEach(account -> check(account, signature, notice));
    }

    private boolean checkEach(Predicate<AccountSettings<?>> check) {
        if (accounts.isEmpty()) {
            print("Note", "No " + provider.id() + " account is configured, so there is no secret to try.");
        }
        boolean taken = false;
        for (AccountSettings<?> account : accounts) {
            taken |= check.test(account);
        }
        return taken;
    }

    private boolean checkByVerifier(AccountSettings<?> account, Notice notice) {
        Outcome<Verifier.Result> outcome = verify(account, notice);
        if (!(outcome instanceof Outcome.Done<Verifier.Result> done)) {
            print(account.toString(), "no verdict, so the sender would get 503: " + GatewayCalls.reasonOf(outcome));
        } else if (done.value() instanceof Verifier.Forged forged) {
            print(account.toString(), "not verified: " + forged.reason());
        } else if (done.value() instanceof Verifier.Genuine genuine) {
            print(account.toString(), "verified");
            print("  Signed text", genuine.signedText());
            return read(account, notice);
        }
        return false;
    }

    private boolean check(AccountSettings<?> account, Signature signature, Notice notice) {
        List<Secret> secrets = account.usage().signingSecrets();
        int signer = secrets.stream().map(signature::isMadeWith).toList().indexOf(true);
        if (signer < 0) {
            print(account.toString(), "not verified: the signature was not made with its secret over this text");
            return false;
        }
        print(
                account.toString(),
                "verified" + (secrets.size() > 1 ? " by secret " + (signer + 1) + " of " + secrets.size() : ""));
        return read(account, notice);
    }

    private <S> boolean read(AccountSettings<S> account, Notice notice) {
        try {
            provider.scopeOf(notice)
                    .filter(scope -> !account.scopes().contains(scope))
                    .ifPresent(scope -> print(
                            "  Note",
                            scope + " is not one of this account's " + new TreeSet<>(account.scopes())
                                    + ". An account with the same secret that has it comes first."));
            print(account.provider().read(notice, account.settings()));
            return true;
        } catch (Malformed e) {
            print("  Unreadable", String.valueOf(e.getMessage()));
            return false;
        }
    }

    private void print(Reading reading) {
        if (reading.findings().isEmpty()) {
            print("  Facts", "none; the plugin has no use for this notice");
        }
        for (Finding finding : reading.findings()) {
            print("  References", String.join(", ", finding.references()));
            if (finding.lead() != null) {
                print("  Unsigned lead", finding.lead());
            }
            finding.facts()
                    .forEach(fact -> print("  Fact", fact.toString().replaceAll("(, )?\\w+=null(?=[,\\]])", "")));
        }
        if (reading.reply() != null) {
            print("  Reply", reading.reply());
        }
    }

    /** Whitespace is often the fault, and a capture must not drive the terminal, so control characters are spelled. */
    private void print(String label, String text) {
        String visible =
                masker.mask(text).replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t");
        out.accept(label + ": "
                + Pattern.compile("[\\p{Cc}\\p{Cf}]")
                        .matcher(visible)
                        .replaceAll(
                                hidden -> "<U+%04X>".formatted(hidden.group().codePointAt(0))));
    }
}
