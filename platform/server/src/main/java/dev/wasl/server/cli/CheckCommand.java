package dev.wasl.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Fault;
import dev.wasl.server.database.Connections;
import dev.wasl.server.database.DatabaseUnavailable;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.Plan;
import dev.wasl.server.deployment.Planner;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jooq.exception.DataAccessException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description =
                "Check the file, the plugins and each account's credentials, and print the webhook URLs to register.")
final class CheckCommand extends ConfiguredCommand implements Callable<Integer> {

    @Option(names = "--offline", description = "Call no gateway.")
    private boolean offline;

    private int faults;

    @Override
    public Integer call() {
        Config read = config();
        Pins pins = pins(read);
        PublicUrls urls = new PublicUrls(read.publicUrl(read.listen().port()));
        try (Plugins plugins = PluginsCommand.loadQuietly(read.pluginDirs());
                PooledHttp http = new PooledHttp(PooledHttp.GATEWAY_TIMEOUT)) {
            List<Plan> plans = new Planner(urls.base()).plan(read, plugins.registry(), pins, List.of());
            List<Fault> mistakes =
                    plans.stream().flatMap(plan -> plan.faults().stream()).toList();
            if (mistakes.isEmpty()) {
                row("ok", configFile() + " is valid");
            }
            mistakes.forEach(mistake -> fault(mistake.message()));
            plugins.registry()
                    .refusals()
                    .forEach(refusal -> fault("the plugin " + refusal.path() + " " + refusal.reason()));
            List<AccountSettings<?>> accounts =
                    plans.stream().flatMap(plan -> plan.accounts().stream()).toList();
            accounts.forEach(account -> checkCredentials(account, http, pins));
            if (!urls.base().startsWith("https:")
                    && accounts.stream()
                            .anyMatch(account -> !account.configured().simulate())) {
                row("warning", "gateways and payers need a public https address: set public_url");
            }
            printWebhooks(
                    accounts.stream()
                            .filter(account -> account.provider().sendsNotices())
                            .toList(),
                    urls);
        }
        out().printf("%n%s%n", faults == 0 ? "No faults." : faults == 1 ? "1 fault." : faults + " faults.")
                .flush();
        return faults == 0 ? 0 : 1;
    }

    private Pins pins(Config read) {
        try (Connections connections = Connections.openExisting(read).orElse(null)) {
            return connections == null ? Pins.NONE : new Database(connections.pool()).read(Pins::read);
        } catch (DatabaseUnavailable | DataAccessException e) {
            row("warning", "modes and identities were not compared with the database: " + Database.describe(e));
            return Pins.NONE;
        }
    }

    private <S> void checkCredentials(AccountSettings<S> account, Http http, Pins pins) {
        Optional<Inquiries<S>> inquiries = account.provider().inquiries();
        if (account.configured().simulate()) {
            row("ok", account + ": simulated");
        } else if (offline || inquiries.isEmpty()) {
            row("ok", account + ": the settings are well formed; the credentials were not tried");
        } else {
            Account<S> with = new Account<>(account.settings(), http, Clock.systemUTC());
            Outcome<Optional<String>> outcome;
            try {
                outcome = inquiries.get().checkCredentials(with).map(accepted -> Optional.empty());
                Optional<AccountsRecord> pinned = pins.account(
                                account.merchant().id(), account.provider().id(), false)
                        .filter(row -> row.getGatewayId() != null);
                if (outcome instanceof Outcome.Done && pinned.isPresent()) {
                    outcome = inquiries
                            .get()
                            .identify(with)
                            .map(id -> id.flatMap(said -> Registration.mismatch(pinned.get(), said)));
                }
            } catch (RuntimeException | LinkageError e) {
                outcome = new Outcome.Unknown<>(requireNonNullElse(e.getMessage(), e.toString()));
            }
            if (outcome instanceof Outcome.Done<Optional<String>> mismatch) {
                mismatch.value()
                        .ifPresentOrElse(
                                problem -> fault(account + " " + problem),
                                () -> row("ok", account + ": the gateway accepts the credentials"));
            } else {
                fault(account
                        + (isUnauthorized(outcome)
                                ? ": the gateway refuses the credentials: "
                                : ": the credentials could not be checked: ")
                        + account.masker().excerpt(GatewayCalls.reasonOf(outcome)));
            }
        }
    }

    private static boolean isUnauthorized(Outcome<?> outcome) {
        return (outcome instanceof Outcome.Refused<?> refused && refused.unauthorized())
                || (outcome instanceof Outcome.TryLater<?> later && later.unauthorized());
    }

    /** Where several merchants use one gateway, a URL of their own spares each notice the others' secrets. */
    private void printWebhooks(List<AccountSettings<?>> accounts, PublicUrls urls) {
        Map<String, Long> sharing = accounts.stream()
                .collect(Collectors.groupingBy(account -> account.provider().id(), Collectors.counting()));
        out().printf("%nWebhook URLs to register:%n");
        for (AccountSettings<?> account : accounts) {
            String provider = account.provider().id();
            out().printf(
                            "  %-20s %s%s%n",
                            account,
                            sharing.getOrDefault(provider, 0L) == 1
                                    ? urls.webhook(provider)
                                    : urls.webhook(provider, account.merchant().id()),
                            account.configured().simulate() ? " (once it is no longer simulated)" : "");
        }
    }

    private void fault(String text) {
        faults++;
        row("FAULT", text);
    }

    private void row(String verdict, String text) {
        out().printf("%-8s %s%n", verdict, text).flush();
    }
}
