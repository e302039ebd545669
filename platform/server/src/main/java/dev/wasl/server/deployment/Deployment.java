package dev.wasl.server.deployment;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.statement.StatementFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.OrderedPMap;
import org.pcollections.PMap;

/** One configuration with the stored merchants and the plugins of one moment. It never changes. */
public final class Deployment {
    private final Config config;
    private final Map<String, Served> fromFile;
    private final PMap<String, Served> stored;
    /** The stored merchants that have a fault or cannot be read. All else is derived from these few. */
    private final PMap<String, Served> troubled;

    private final Merchants merchants;
    private final Set<String> heldPlugins = new HashSet<>();
    private final List<Fault> configFaults = new ArrayList<>();
    private final List<StoredMerchant> unreadable = new ArrayList<>();
    private final long storedVersion;

    /** With no stored merchants yet. */
    Deployment(Config config, Map<String, Served> fromFile) {
        this(
                config,
                fromFile,
                OrderedPMap.empty(),
                OrderedPMap.empty(),
                0,
                new Merchants(
                        fromFile.values().stream()
                                .filter(served -> served.plan().config().hasValidId())
                                .map(Served::merchant)
                                .toList(),
                        config.partners().values()));
    }

    private Deployment(
            Config config,
            Map<String, Served> fromFile,
            PMap<String, Served> stored,
            PMap<String, Served> troubled,
            long storedVersion,
            Merchants merchants) {
        this.config = config;
        this.fromFile = fromFile;
        this.stored = stored;
        this.troubled = troubled;
        this.storedVersion = storedVersion;
        Set<Integer> heldAccounts = new HashSet<>();
        Stream.concat(fromFile.values().stream(), troubled.values().stream())
                .filter(Served::isTroubled)
                .forEach(served -> {
                    StoredMerchant row = served.stored();
                    if (row != null && row.unreadable() != null) {
                        unreadable.add(row);
                    }
                    heldPlugins.addAll(served.heldPlugins().values());
                    heldAccounts.addAll(served.heldAccounts());
                    configFaults.addAll(served.plan().faults());
                });
        this.merchants = merchants.withHeldAccounts(heldAccounts);
        configFaults.addAll(Planner.faultsAmong(config, stored.keySet(), unreadable));
    }

    /** With these stored merchants added or replaced. Its cost does not grow with the number of the others. */
    Deployment with(Collection<Served> changed) {
        PMap<String, Served> nextStored = stored;
        PMap<String, Served> nextTroubled = troubled;
        long version = storedVersion;
        for (Served served : changed) {
            StoredMerchant row = requireNonNull(served.stored());
            nextStored = nextStored.plus(row.id(), served);
            nextTroubled = served.isTroubled() ? nextTroubled.plus(row.id(), served) : nextTroubled.minus(row.id());
            version = Math.max(version, row.version());
        }
        return new Deployment(
                config,
                fromFile,
                nextStored,
                nextTroubled,
                version,
                merchants.withStored(changed.stream().map(Served::merchant).toList()));
    }

    Map<String, Served> fromFile() {
        return fromFile;
    }

    Map<String, Served> stored() {
        return stored;
    }

    public Config config() {
        return config;
    }

    public Merchants merchants() {
        return merchants;
    }

    long storedVersion() {
        return storedVersion;
    }

    /** The names of the merchant's accounts that have no plugin, or a mistake in their settings. */
    public Set<String> heldAccountsOf(String merchant) {
        return served(merchant).map(found -> found.heldPlugins().keySet()).orElse(Set.of());
    }

    /** Whether the merchant may have an account of that name which is not being served. */
    public boolean isMissing(String provider, String merchant) {
        return heldAccountsOf(merchant).contains(provider);
    }

    /** The same for the accounts that a webhook URL stands for, which may name a plugin and need not name a merchant. */
    public boolean isMissingAtWebhook(String provider, @Nullable String merchant) {
        return merchant == null
                ? heldPlugins.contains(provider)
                : isMissing(provider, merchant)
                        || served(merchant)
                                .filter(found -> found.heldPlugins().containsValue(provider))
                                .isPresent();
    }

    /** The refusal that has a gateway or an app try again later. */
    public static Rejection heldBack(String what) {
        return new Rejection(Rejection.Code.OVERLOADED, what + " is held back until its configuration is corrected");
    }

    /** Why no stored merchant can be read, if there are some and none can. The host then has the wrong key. */
    public Optional<String> wrongSecretsKey() {
        return unreadable.size() < stored.size()
                ? Optional.empty()
                : unreadable.stream().findFirst().map(StoredMerchant::unreadable);
    }

    /** Those of the configuration, and accounts that have since been found to be another than at first use. */
    public List<Fault> faults() {
        List<Fault> faults = new ArrayList<>(configFaults);
        for (Merchant merchant : merchants.all()) {
            merchant.accounts()
                    .forEach((provider, account) -> account.registration()
                            .problem()
                            .ifPresent(problem -> {
                                String part = "merchants." + merchant.id() + ".providers." + provider;
                                faults.add(new Fault(merchant.id(), part, part + " " + problem));
                            }));
        }
        return faults;
    }

    public StatementFormat statementFormat(String merchant, String provider) {
        return settingsOf(merchant)
                .map(configured -> configured.providers().get(provider))
                .map(ProviderAccount::statement)
                .orElse(StatementFormat.PLAIN);
    }

    public boolean reconcilesDaily(Merchant merchant) {
        return settingsOf(merchant.id())
                .filter(configured -> configured.reconcile() == MerchantConfig.Reconcile.DAILY)
                .isPresent();
    }

    private Optional<MerchantConfig> settingsOf(String merchant) {
        return served(merchant).map(found -> found.plan().config());
    }

    private Optional<Served> served(String merchant) {
        return Optional.ofNullable(stored.getOrDefault(merchant, fromFile.get(merchant)));
    }

    @Override
    public String toString() {
        return merchants.all().toString();
    }
}
