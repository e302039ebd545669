package dev.wasl.server.deployment;

import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.PluginGuard;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.Faults;
import dev.wasl.server.config.Location;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.server.plugin.Registry;
import dev.wasl.spi.Secret;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which parts of each merchant can be used, for a host and for {@code wasl check} alike. It changes nothing.
 *
 * <p>A part with a mistake goes on with its last good settings, if there are any and the file still holds their secrets.
 * Otherwise it is held back. So a typo causes no outage, and a withdrawn secret always stops working.
 */
public final class Planner {
    private static final Logger LOG = LoggerFactory.getLogger(Planner.class);
    /** Each hang costs a whole timeout, so a plugin that hangs for this many merchants is not tried for others. */
    private static final int MAX_HANGS = 3;

    private final String publicUrl;
    /** By the plugin's version and then by section, so that one which hangs is not tried again at each edit. */
    private final Map<PluginGuard, Map<List<Object>, PluginTimeout>> hangs = new WeakHashMap<>();

    /** What {@link AccountSettings#readAll} has read for the planning that is under way. */
    private final IdentityHashMap<ProviderAccount, AccountSettings<?>> readAhead = new IdentityHashMap<>();

    private final Set<PluginGuard> refusedUpdates = Collections.newSetFromMap(new WeakHashMap<>());

    public Planner(String publicUrl) {
        this.publicUrl = publicUrl;
    }

    public List<Plan> plan(Config config, Registry plugins, Pins pins, List<Plan> running) {
        Map<String, Plan> before =
                running.stream().collect(Collectors.toMap(plan -> plan.config().id(), plan -> plan));
        List<Plan> plans = config.merchants().values().stream()
                .map(merchant -> plan(merchant, plugins, pins, Optional.ofNullable(before.get(merchant.id()))))
                .toList();
        return new SharedSecrets(plans, before, pins).resolve();
    }

    /** It is not compared with other merchants, since the outcome would tell its owner of their secrets. */
    public Plan plan(StoredMerchant stored, Registry plugins, Pins pins, Optional<Plan> running) {
        return plan(stored, StoredConfig.read(stored), plugins, pins, running);
    }

    /** The same for many, in their order. */
    List<Plan> plan(
            List<StoredMerchant> stored, Registry plugins, Pins pins, Function<String, Optional<Plan>> running) {
        List<MerchantConfig> configs =
                stored.parallelStream().map(StoredConfig::read).toList();
        try {
            plugins.providers().values().stream()
                    .filter(plugin ->
                            hangs.getOrDefault(plugin.guard(), Map.of()).isEmpty())
                    .flatMap(plugin -> AccountSettings.readAll(configs, plugin, publicUrl).stream())
                    .forEach(account -> readAhead.put(account.configured(), account));
            return IntStream.range(0, stored.size())
                    .mapToObj(i -> plan(
                            stored.get(i),
                            configs.get(i),
                            plugins,
                            pins,
                            running.apply(stored.get(i).id())))
                    .toList();
        } finally {
            readAhead.clear();
        }
    }

    private Plan plan(
            StoredMerchant stored, MerchantConfig config, Registry plugins, Pins pins, Optional<Plan> running) {
        return stored.unreadable() == null
                ? plan(config, plugins, pins, running)
                : new Plan(
                        config,
                        config.live(),
                        true,
                        List.of(),
                        config.endpoints(),
                        List.of(),
                        config.providerIds(),
                        List.of());
    }

    /** The faults that are the host's and not any one merchant's, so that a wrong key is one fault and opens no cases. */
    public static List<Fault> faultsAmong(Config config, Set<String> storedIds, List<StoredMerchant> unreadable) {
        List<Fault> faults = new ArrayList<>();
        config.merchants().values().stream()
                .filter(merchant -> storedIds.contains(merchant.id()))
                .forEach(merchant -> {
                    Location section = merchant.location();
                    faults.add(new Fault(
                            "the file",
                            section.path(),
                            section + ": " + section.path() + " is ignored, since a stored merchant has that id"));
                });
        unreadable.stream()
                .findFirst()
                .ifPresent(first -> faults.add(new Fault(
                        "the database",
                        "secrets_key",
                        unreadable.size() + " stored merchants, such as " + first.id() + ", can only be read, since "
                                + first.unreadable())));
        return faults;
    }

    private Plan plan(MerchantConfig written, Registry plugins, Pins pins, Optional<Plan> running) {
        Faults found = new Faults(written.id());
        checkMode(written, pins, found);
        boolean faulty = faultsOf(written, found).stream()
                .anyMatch(fault -> fault.part().equals(written.location().path()));
        Optional<Plan> lastGood = running.filter(plan -> faulty && !plan.held());
        MerchantConfig config = lastGood.map(Plan::config).orElse(written);
        boolean held = faulty && lastGood.isEmpty();
        boolean live = pins.isLive(written.id()).orElse(config.live());

        Set<String> providerIds = new LinkedHashSet<>(written.providerIds());
        lastGood.ifPresent(plan -> providerIds.addAll(plan.providerIds()));
        if (held) {
            pins.accountsOf(written.id()).forEach(row -> providerIds.add(row.getProvider()));
        }
        List<AccountSettings<?>> accounts = new ArrayList<>();
        for (String provider : providerIds) {
            // Even a held merchant's accounts are read, so that all of its mistakes are named at once.
            Optional<AccountSettings<?>> asWritten = Optional.ofNullable(
                            written.providers().get(provider))
                    .flatMap(account ->
                            found.attempt(account.settings().location(), () -> read(written, account, plugins, pins)));
            asWritten
                    .filter(account -> !faulty)
                    .or(() -> running.flatMap(plan -> plan.account(provider))
                            .filter(old -> old.claim().live() == live && keepsSecrets(old, written))
                            .flatMap(old -> new Faults(written.id())
                                    .attempt(
                                            written.location(),
                                            () -> read(old.merchant(), old.configured(), plugins, pins))))
                    .ifPresent(accounts::add);
        }
        List<Secret> apiKeys = written.apiKeys().stream()
                .filter(key -> !live || key.reveal().length() >= MerchantConfig.MIN_LIVE_KEY_LENGTH)
                .toList();
        List<Endpoint> endpoints = config.endpoints().stream()
                .map(endpoint -> endpoint.retainSecrets(written.texts()))
                .toList();
        return new Plan(config, live, held, apiKeys, endpoints, accounts, providerIds, faultsOf(written, found));
    }

    private static List<Fault> faultsOf(MerchantConfig merchant, Faults found) {
        return Stream.concat(merchant.faults().stream(), found.list().stream()).toList();
    }

    private static void checkMode(MerchantConfig merchant, Pins pins, Faults found) {
        Location mode = merchant.location().child("mode");
        if (merchant.live() && !pins.durable()) {
            found.add(
                    merchant.location(),
                    mode.error("cannot be live on a database with fsync off: a power cut would lose payments"));
        }
        pins.isLive(merchant.id())
                .filter(live -> live != merchant.live())
                .ifPresent(live -> found.add(
                        merchant.location(),
                        mode.error("was " + (live ? "live" : "test")
                                + " at first use and cannot change; add a merchant with another name")));
    }

    private static boolean keepsSecrets(AccountSettings<?> old, MerchantConfig written) {
        return old.usage().secrets().stream()
                .filter(old.merchant().texts()::contains)
                .allMatch(written.texts()::contains);
    }

    private AccountSettings<?> read(MerchantConfig merchant, ProviderAccount configured, Registry plugins, Pins pins) {
        Location location = configured.settings().location();
        Registry.Entry plugin = plugins.providers().get(configured.plugin());
        if (plugin == null) {
            throw location.error("is not served: there is no such plugin, only "
                    + plugins.providers().keySet());
        }
        AccountSettings<?> account = read(merchant, configured, plugin);
        Registration.Claim claim = account.claim();
        Optional<String> pinned = pins.account(claim.merchant(), claim.provider(), claim.simulated())
                .filter(row -> row.getUsed() && !claim.simulated())
                .map(AccountsRecord::getIdentity);
        if (pinned.isPresent() && !pinned.get().equals(claim.identity())) {
            throw location.error("was the account " + pinned.get()
                    + " at first use and cannot become another; add an account with another name");
        }
        return account;
    }

    private AccountSettings<?> read(MerchantConfig merchant, ProviderAccount configured, Registry.Entry plugin) {
        AccountSettings<?> ready = readAhead.get(configured);
        if (ready != null) {
            return ready;
        }
        Map<List<Object>, PluginTimeout> earlier = hangs.computeIfAbsent(plugin.guard(), any -> new HashMap<>());
        List<Object> section = List.of(
                merchant.id(),
                merchant.mode(),
                configured.simulate(),
                configured.settings().values());
        if (earlier.containsKey(section)
                || earlier.keySet().stream().map(key -> key.get(0)).distinct().count() >= MAX_HANGS) {
            throw earlier.getOrDefault(
                    section, new PluginTimeout(configured.settings().location(), "was not read: its plugin hangs"));
        }
        try {
            return AccountSettings.read(merchant, configured, plugin, publicUrl);
        } catch (PluginTimeout e) {
            earlier.put(section, e);
            throw e;
        }
    }

    /** @param sections gives a running merchant's section as it now is, or null if it has gone */
    boolean accepts(Registry.Entry update, List<Plan> running, Function<Plan, @Nullable MerchantConfig> sections) {
        for (Plan plan : running) {
            MerchantConfig written = sections.apply(plan);
            for (AccountSettings<?> old : plan.accounts()) {
                String name = old.configured().provider();
                if (written != null
                        && old.configured().plugin().equals(update.id())
                        && written.providerIds().contains(name)) {
                    Faults found = new Faults(written.id());
                    if (!serves(update, old, old.merchant(), old.configured(), found)
                            && Stream.ofNullable(written.providers().get(name))
                                    .noneMatch(edited -> serves(update, old, written, edited, found))) {
                        if (refusedUpdates.add(update.guard())) {
                            LOG.error(
                                    "{} keeps its old version, since {} cannot use its settings: {}",
                                    update.id(),
                                    update.version(),
                                    found.list().get(0).message());
                        }
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private boolean serves(
            Registry.Entry update,
            AccountSettings<?> old,
            MerchantConfig merchant,
            ProviderAccount configured,
            Faults found) {
        Location location = configured.settings().location();
        return found.attempt(location, () -> {
                    String identity = read(merchant, configured, update).claim().identity();
                    if (!configured.simulate() && !identity.equals(old.claim().identity())) {
                        throw location.error(
                                "was the account " + old.claim().identity() + " and cannot become another");
                    }
                    return identity;
                })
                .isPresent();
    }
}
