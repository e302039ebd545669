package dev.wasl.server.onboarding;

import dev.wasl.core.merchants.Environment;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.Change;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.onboarding.StoredMerchant.Account;
import dev.wasl.core.operators.Activity.Action;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.deployment.Plan;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stored merchant's accounts at gateways. Their settings have the keys of the configuration file. */
public record MerchantAccounts(MerchantEditor editor, Probes probes, Environment environment) {
    private static final Items<Account> ACCOUNTS = new Items<>("account", Account::name, 16);

    public List<AccountView> list(String id) {
        StoredMerchant merchant = editor.findReadable(id);
        Plan plan = editor.deployer().trial(merchant);
        return merchant.accounts().stream()
                .map(account -> AccountView.of(account, plan, editor.deployer().current(), environment.urls()))
                .toList();
    }

    public AccountView get(String id, String name) {
        return list(id).stream()
                .filter(account -> account.id().equals(name))
                .findFirst()
                .orElseThrow(() -> Rejection.notFound("account"));
    }

    /** Replaces all of the account's settings. {@link Secret#MASK} in place of a secret keeps the saved one. */
    public AccountView put(String id, String name, Map<String, Object> given, Author by) {
        editor.edit(id, "providers." + name, by, before -> {
            Optional<Account> old = before.account(name);
            Map<String, Object> settings =
                    MaskedSettings.unmask(given, old.map(Account::settings).orElse(Map.of()));
            String plugin = settings.getOrDefault("plugin", name).toString();
            if (!plugin.equals(name) && editor.deployer().pluginIds().contains(name)) {
                throw new InvalidField("plugin", "must be " + name + " for an account of that name");
            }
            if (settings.get("base_url") instanceof String url && !before.live()) {
                editor.allowedUrl("base_url", url);
            }
            Function<String, StoredMerchant> with = seniority -> before.withAccounts(
                    ACCOUNTS.put(before.accounts(), new Account(name, plugin, settings, seniority)));
            StoredMerchant asJunior = with.apply(environment.ids().next("acc"));
            editor.deployer()
                    .trial(asJunior)
                    .account(name)
                    .flatMap(AccountSettings::dialledHost)
                    .ifPresent(host -> editor.guard().requireAllowed("host", host));
            StoredMerchant after = old.filter(
                            any -> signingSecrets(before, name).containsAll(signingSecrets(asJunior, name)))
                    .map(Account::seniority)
                    .map(with)
                    .orElse(asJunior);
            return new Change(
                    after,
                    Action.SAVE_ACCOUNT,
                    name,
                    changedKeys(old.map(Account::settings).orElse(Map.of()), settings));
        });
        return get(id, name);
    }

    private List<Secret> signingSecrets(StoredMerchant merchant, String account) {
        return editor.deployer()
                .trial(merchant)
                .account(account)
                .map(read -> read.usage().signingSecrets())
                .orElse(List.of());
    }

    private static String changedKeys(Map<String, Object> before, Map<String, Object> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .collect(Collectors.joining(", "));
    }

    public void remove(String id, String name, Author by) {
        editor.edit(
                id,
                "providers." + name,
                by,
                before -> new Change(
                        before.withAccounts(ACCOUNTS.without(before.accounts(), name)),
                        Action.REMOVE_ACCOUNT,
                        name,
                        ""));
    }

    public CompletableFuture<CredentialCheck> check(String id, String name) {
        StoredMerchant merchant = editor.findReadable(id);
        ACCOUNTS.find(merchant.accounts(), name);
        return probes.check(
                editor.deployer().trial(merchant).account(name).orElseThrow(() -> Deployment.heldBack("this account")));
    }
}
