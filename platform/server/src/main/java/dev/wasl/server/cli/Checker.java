package dev.wasl.server.cli;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.HttpClients;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.server.client.AddressGuard;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.database.Connections;
import dev.wasl.server.database.DatabaseUnavailable;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.server.deployment.Plan;
import dev.wasl.server.deployment.Planner;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;

/** One run of {@code wasl check}. It plans each merchant as a host would, and changes nothing. */
final class Checker {
    private static final int CALLS_AT_ONCE = 8;
    private static final String UNDEFINED_TABLE = "42P01";

    private final Path file;
    private final Config config;
    private final List<String> only;
    private final boolean offline;
    private final PublicUrls urls;
    private final List<CheckReport.Problem> mistakes = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Pins pins = Pins.NONE;
    private List<StoredMerchant> stored = List.of();

    /** @param only the merchants to check, or none for all */
    Checker(Path file, Config config, List<String> only, boolean offline) {
        this.file = file;
        this.config = config;
        this.only = only;
        this.offline = offline;
        this.urls = new PublicUrls(config.publicUrl(config.listen().port()));
    }

    CheckReport run() {
        readDatabase();
        warnOfMissingPartners();
        try (Plugins plugins = PluginsCommand.loadQuietly(config.pluginDirs())) {
            List<Plan> plans = plan(plugins.registry());
            plugins.registry()
                    .refusals()
                    .forEach(refusal -> mistakes.add(
                            new CheckReport.Problem(null, "the plugin " + refusal.path() + " " + refusal.reason())));
            List<CheckReport.Account> accounts = check(
                    plans.stream().flatMap(plan -> plan.accounts().stream()).toList());
            if (!urls.base().startsWith("https:") && !accounts.stream().allMatch(CheckReport.Account::simulated)) {
                warnings.add("gateways and payers need a public https address: set public_url");
            }
            return new CheckReport(file, plans.size(), mistakes, accounts, warnings);
        }
    }

    private void readDatabase() {
        try (Connections connections = Connections.openExisting(config).orElse(null)) {
            if (connections != null) {
                Database database = new Database(connections.pool());
                pins = database.read(Pins::read);
                stored = readStored(new MerchantStore(database, new Encryption(config.secretsKeys())));
            }
        } catch (DatabaseUnavailable | DataAccessException e) {
            warnings.add(
                    "stored merchants were not checked, and modes and identities were not compared with the database: "
                            + Database.describe(e));
        }
    }

    /** The check runs before an upgrade too, on a schema that has no stored merchants yet. */
    private static List<StoredMerchant> readStored(MerchantStore store) {
        try {
            return store.changedAfter(0);
        } catch (DataAccessException e) {
            if (UNDEFINED_TABLE.equals(e.sqlState())) {
                return List.of();
            }
            throw e;
        }
    }

    private void warnOfMissingPartners() {
        stored.stream()
                .filter(merchant -> isWanted(merchant.id()))
                .flatMap(merchant -> Stream.ofNullable(merchant.partner()))
                .distinct()
                .filter(partner -> !config.partners().containsKey(partner))
                .forEach(partner ->
                        warnings.add("the partner " + partner + " has stored merchants, but is not in the file"));
    }

    private List<Plan> plan(Registry plugins) {
        Planner planner = new Planner(urls.base());
        Set<String> storedIds = stored.stream().map(StoredMerchant::id).collect(Collectors.toSet());
        for (String id : only) {
            if (!storedIds.contains(id) && !config.merchants().containsKey(id)) {
                throw new ConfigError(Stream.concat(Stream.of("no merchant " + id + " was found"), warnings.stream())
                        .collect(Collectors.joining("; ")));
            }
        }
        List<StoredMerchant> wanted =
                stored.stream().filter(merchant -> isWanted(merchant.id())).toList();
        // The file is planned whole, since its merchants are compared with each other.
        List<Plan> plans = Stream.concat(
                        planner.plan(config, plugins, pins, List.of()).stream()
                                .filter(plan -> isWanted(plan.config().id())
                                        && !storedIds.contains(plan.config().id())),
                        wanted.stream().map(merchant -> planner.plan(merchant, plugins, pins, Optional.empty())))
                .toList();
        Planner.faultsAmong(
                        config,
                        wanted.stream().map(StoredMerchant::id).collect(Collectors.toSet()),
                        wanted.stream()
                                .filter(merchant -> merchant.unreadable() != null)
                                .toList())
                .forEach(fault -> mistakes.add(new CheckReport.Problem(null, fault.message())));
        plans.forEach(plan -> plan.faults()
                .forEach(fault -> mistakes.add(new CheckReport.Problem(fault.merchant(), fault.message()))));
        return plans;
    }

    private List<CheckReport.Account> check(List<AccountSettings<?>> accounts) {
        Map<String, Long> accountsByPlugin = accountsByPlugin();
        ExecutorService threads = Executors.newFixedThreadPool(CALLS_AT_ONCE, DaemonThreads.named("wasl-check"));
        try (PooledHttp trusted = new PooledHttp(PooledHttp.GATEWAY_TIMEOUT);
                PooledHttp guarded =
                        new PooledHttp(PooledHttp.GATEWAY_TIMEOUT, new AddressGuard(config.allowedPrivateUrls()))) {
            HttpClients http = new HttpClients(trusted, guarded);
            List<CompletableFuture<CheckReport.Account>> checks = accounts.stream()
                    .map(account ->
                            CompletableFuture.supplyAsync(() -> check(account, http, accountsByPlugin), threads))
                    .toList();
            return checks.stream().map(Batcher::await).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    private CheckReport.Account check(
            AccountSettings<?> account, HttpClients http, Map<String, Long> accountsByPlugin) {
        boolean simulated = account.configured().simulate();
        return new CheckReport.Account(
                account.merchant().id(),
                account.configured().provider(),
                simulated,
                offline && !simulated
                        ? CredentialCheck.NOT_TRIED
                        : CredentialCheck.run(
                                account, http.of(account.merchant().location().isStored()), pins, Clock.systemUTC()),
                webhookUrl(account, accountsByPlugin));
    }

    /** Where several in the file use one gateway, a URL of their own spares each notice the others' secrets. */
    private @Nullable URI webhookUrl(AccountSettings<?> account, Map<String, Long> accountsByPlugin) {
        String plugin = account.configured().plugin();
        boolean crowded = !account.merchant().location().isStored() && accountsByPlugin.getOrDefault(plugin, 0L) > 1;
        return account.webhookUrl(urls)
                .map(usual -> crowded ? urls.webhook(plugin, account.merchant().id()) : usual)
                .orElse(null);
    }

    private Map<String, Long> accountsByPlugin() {
        return config.merchants().values().stream()
                .flatMap(merchant -> merchant.providers().values().stream())
                .collect(Collectors.groupingBy(account -> account.plugin(), Collectors.counting()));
    }

    private boolean isWanted(String merchant) {
        return only.isEmpty() || only.contains(merchant);
    }
}
