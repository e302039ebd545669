package dev.wasl.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Codec;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.spi.Json;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code wasl check} found.
 *
 * @param mistakes in settings and plugins; an account whose credentials fail is a fault too
 */
record CheckReport(Path file, int merchants, List<Problem> mistakes, List<Account> accounts, List<String> warnings) {
    /** With more merchants than this, the lines of good accounts would bury the faults. */
    static final int MAX_LISTED = 10;

    /** @param merchant null if it is no one merchant's */
    record Problem(@Nullable String merchant, String message) {}

    record Account(
            String merchant,
            String provider,
            boolean simulated,
            CredentialCheck credentials,
            @Nullable URI webhookUrl) {
        private String name() {
            return merchant + "/" + provider;
        }

        private String line() {
            return name() + ": " + credentials.detail();
        }
    }

    List<Problem> faults() {
        return Stream.concat(
                        mistakes.stream(),
                        accounts.stream()
                                .filter(account -> !account.credentials().ok())
                                .map(account -> new Problem(account.merchant(), account.line())))
                .toList();
    }

    void printJson(PrintWriter out) {
        Object report = Json.object(
                "ok",
                faults().isEmpty(),
                "merchants",
                merchants,
                "faults",
                faults(),
                "warnings",
                warnings,
                "accounts",
                accounts);
        out.println(new String(Codec.show(report), UTF_8));
    }

    void printText(PrintWriter out) {
        boolean listed = merchants <= MAX_LISTED;
        List<Account> good =
                accounts.stream().filter(account -> account.credentials().ok()).toList();
        if (mistakes.isEmpty()) {
            row(out, "ok", file + " is valid");
        }
        if (listed) {
            good.forEach(account -> row(out, "ok", account.line()));
        } else {
            long tried = good.stream()
                    .filter(account ->
                            !account.simulated() && account.credentials().result() == CredentialCheck.Result.OK)
                    .count();
            row(
                    out,
                    "ok",
                    good.size() + " accounts of " + merchants + " merchants; gateways accepted the credentials of "
                            + tried + ", and the rest were not tried");
        }
        faults().forEach(fault -> row(out, "FAULT", fault.message()));
        warnings.forEach(warning -> row(out, "warning", warning));
        if (listed) {
            printWebhooks(out);
        } else {
            out.printf("%n--merchant shows one merchant's accounts and webhook URLs, and --json shows all.%n");
        }
        int faults = faults().size();
        out.printf("%n%s%n", faults == 0 ? "No faults." : faults == 1 ? "1 fault." : faults + " faults.");
    }

    private void printWebhooks(PrintWriter out) {
        List<Account> notified = accounts.stream()
                .filter(account -> account.webhookUrl() != null)
                .toList();
        if (!notified.isEmpty()) {
            out.printf("%nWebhook URLs to register:%n");
        }
        notified.forEach(account -> out.printf(
                "  %-20s %s%s%n",
                account.name(), account.webhookUrl(), account.simulated() ? " (once it is no longer simulated)" : ""));
    }

    private static void row(PrintWriter out, String verdict, String text) {
        out.printf("%-8s %s%n", verdict, text);
    }
}
