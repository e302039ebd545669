package dev.wasl.server.deployment;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One configuration with the stored merchants and the plugins of one moment. It never changes. */
public final class Deployment {
    private final Config config;
    private final Map<String, Served> fromFile;
    private final Map<String, Served> stored;
    private final Merchants merchants;
    private final Set<String> heldPlugins = new HashSet<>();
    private final List<Fault> configFaults = new ArrayList<>();
    private final List<StoredMerchant> unreadable = new ArrayList<>();
    private final long storedVersion;

    Deployment(Config config, Map<String, Served> fromFile, Map<String, Served> stored) {
        this.config = config;
        this.fromFile = fromFile;
        this.stored = stored;
        List<Merchant> serving = new ArrayList<>();
        Set<Integer> heldAccounts = new HashSet<>();
        long version = 0;
        for (Map<String, Served> kind : List.of(fromFile, stored)) {
            for (Served served : kind.values()) {
                StoredMerchant row = served.stored();
                if (row != null || served.plan().config().hasValidId()) {
                    serving.add(served.merchant());
                }
                if (row != null && row.unreadable() != null) {
                    unreadable.add(row);
                }
                version = row == null ? version : Math.max(version, row.version());
                if (served.plan().held() || !served.plan().faults().isEmpty()) {
                    heldPlugins.addAll(served.heldPlugins().values());
                    heldAccounts.addAll(served.heldAccounts());
                    configFaults.addAll(served.plan().faults());
                }
            }
        }
        storedVersion = version;
        merchants = new Merchants(serving, config.partners().values(), heldAccounts);
        configFaults.addAll(Planner.faultsAmong(config, stored.keySet(), unreadable));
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
