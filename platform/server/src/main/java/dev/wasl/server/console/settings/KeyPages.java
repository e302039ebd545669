package dev.wasl.server.console.settings;

import dev.wasl.core.merchants.Scope;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.onboarding.KeyView;
import dev.wasl.server.onboarding.MerchantSettings;
import java.util.Set;
import java.util.stream.Collectors;

/** A merchant's API keys. */
public record KeyPages(MerchantSettings settings) {
    private static final String KEYS = SettingsRouter.SETTINGS + "/keys";

    public void addTo(SettingsRouter router) {
        router.form(
                "/keys",
                request -> request.render("settings/keys", "keys", settings.keys(request.merchantId())),
                this::add);
        router.form("/keys/{id}/remove", this::confirmRemoval, this::remove);
    }

    private void add(ConsoleRequest request) {
        Set<Scope> scopes = request.ticked("scopes").stream()
                .map(scope -> EnumNames.parse(Scope.class, "scopes", scope))
                .collect(Collectors.toSet());
        KeyView key = settings.addKey(
                request.merchantId(),
                scopes,
                request.given("name").map(TypedText::withoutMarks).orElse(null),
                SettingsRouter.once(request, "name"));
        SettingsRouter.showOnce(request, "key.new", key.key(), KEYS);
    }

    private void confirmRemoval(ConsoleRequest request) {
        KeyView key = settings.keys(request.merchantId()).stream()
                .filter(each -> each.id().equals(request.id()))
                .findFirst()
                .orElseThrow(() -> Rejection.notFound("key"));
        request.confirm("settings", "key.remove", key.lastFour(), KEYS);
    }

    private void remove(ConsoleRequest request) {
        settings.removeKey(request.merchantId(), request.id(), SettingsRouter.once(request));
        request.finish(KEYS, Activity.Action.REMOVE_KEY);
    }
}
