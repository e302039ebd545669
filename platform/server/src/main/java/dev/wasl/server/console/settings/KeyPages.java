package dev.wasl.server.console.settings;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.onboarding.KeyView;
import dev.wasl.server.onboarding.MerchantKeys;

/** A merchant's API keys. */
public record KeyPages(MerchantKeys keys) {
    private static final String KEYS = SettingsRouter.SETTINGS + "/keys";

    public void addTo(SettingsRouter router) {
        router.form(
                "/keys",
                request -> request.render("settings/keys", "keys", keys.list(request.merchantId())),
                this::add);
        router.form("/keys/{id}/remove", this::confirmRemoval, this::remove);
    }

    private void add(ConsoleRequest request) {

        KeyView key = keys.add(
                request.merchantId(),
                request.ticked("scopes"),
                request.given("name").map(TypedText::withoutMarks).orElse(null),
                SettingsRouter.once(request, "name"));
        SettingsRouter.showOnce(request, "key.new", key.key(), KEYS);
    }

    private void confirmRemoval(ConsoleRequest request) {
        KeyView key = keys.get(request.merchantId(), request.id());
        request.confirm("settings", "key.remove", key.lastFour(), KEYS);
    }

    private void remove(ConsoleRequest request) {
        keys.remove(request.merchantId(), request.id(), SettingsRouter.once(request));
        request.finish(KEYS, Activity.Action.REMOVE_KEY);
    }
}
