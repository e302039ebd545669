package dev.wasl.server.console.settings;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.server.onboarding.AccountView;
import dev.wasl.server.onboarding.MerchantAccounts;
import dev.wasl.server.onboarding.MerchantProfiles;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A merchant's accounts at gateways. */
public record AccountPages(
        MerchantProfiles profiles, MerchantAccounts accounts, Supplier<Registry> plugins, Replies replies) {
    private static final String ACCOUNTS = SettingsRouter.SETTINGS + "/accounts";

    public void addTo(SettingsRouter router) {
        router.page("/accounts", this::list);
        router.form("/add-account/{id}", this::showNew, this::add);
        router.form("/accounts/{id}", this::show, this::save);
        router.form("/accounts/{id}/test", this::show, this::test);
        router.form(
                "/accounts/{id}/remove",
                request -> request.confirm(
                        "settings", "account.remove", account(request).id(), ACCOUNTS),
                this::remove);
    }

    private void list(ConsoleRequest request) {
        request.render(
                "settings/accounts",
                "accounts",
                accounts.list(request.merchantId()),
                "plugins",
                List.copyOf(plugins.get().providers().keySet()));
    }

    /** The webhook URL is shown already, since some gateways give their secret only once it is registered. */
    private void showNew(ConsoleRequest request) {
        AccountForm form = newForm(request);
        List<String> taken = profiles.get(request.merchantId()).providers();
        String name = Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? request.id() : request.id() + "_" + number)
                .filter(each -> !taken.contains(each))
                .findFirst()
                .orElseThrow();
        request.render(
                "settings/new_account",
                "form",
                form,
                "name",
                name,
                "webhook",
                AccountSettings.webhookUrl(
                        form.plugin().provider(),
                        request.merchantId(),
                        true,
                        request.router().environment().urls()));
    }

    private void add(ConsoleRequest request) {
        String name = TypedText.trimmed(request.text("account"));
        if (!name.matches("[a-z0-9_]{1,40}")) {
            throw new InvalidField("account", "must be at most 40 lower-case letters, digits and _");
        }
        if (profiles.get(request.merchantId()).providers().contains(name)) {
            throw new Problem(409, "account_exists", "");
        }
        Map<String, Object> given = newForm(request).read(request);
        if (!name.equals(request.id())) {
            given.put("plugin", request.id());
        }
        put(request, name, given);
    }

    private AccountForm newForm(ConsoleRequest request) {
        return form(request.id(), Map.of()).orElseThrow(() -> Rejection.notFound("plugin"));
    }

    private Optional<AccountForm> form(String plugin, Map<String, Object> saved) {
        return Optional.ofNullable(plugins.get().providers().get(plugin))
                .map(entry -> new AccountForm(entry, entry.settings(), saved));
    }

    private AccountView account(ConsoleRequest request) {
        return accounts.get(request.merchantId(), request.id());
    }

    private void show(ConsoleRequest request) {
        show(request, Optional.empty());
    }

    private void show(ConsoleRequest request, Optional<CredentialCheck> check) {
        AccountView account = account(request);
        request.render(
                "settings/account",
                "account",
                account,
                "form",
                form(account.plugin(), account.settings()),
                "check",
                check);
    }

    private void save(ConsoleRequest request) {
        AccountView account = account(request);
        put(
                request,
                account.id(),
                form(account.plugin(), account.settings())
                        .orElseThrow(() -> Rejection.notFound("plugin"))
                        .read(request));
    }

    private void put(ConsoleRequest request, String name, Map<String, Object> given) {
        accounts.put(request.merchantId(), name, given, SettingsRouter.author(request));
        request.finish(ACCOUNTS + "/" + name, Activity.Action.SAVE_ACCOUNT);
    }

    private void test(ConsoleRequest request) {
        replies.eventually(
                request.http(),
                accounts.check(request.merchantId(), request.id()),
                check -> show(request, Optional.of(check)));
    }

    private void remove(ConsoleRequest request) {
        accounts.remove(request.merchantId(), request.id(), SettingsRouter.once(request));
        request.finish(ACCOUNTS, Activity.Action.REMOVE_ACCOUNT);
    }
}
