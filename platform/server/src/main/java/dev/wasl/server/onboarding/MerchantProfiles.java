package dev.wasl.server.onboarding;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.Brand;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.Change;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.onboarding.StoredMerchant.Profile;
import dev.wasl.core.operators.Activity.Action;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.spi.InvalidField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and finds stored merchants, and changes their own settings, which have the keys of the configuration file. */
public record MerchantProfiles(MerchantEditor editor, Environment environment) {
    private static final Set<String> PROFILE_KEYS = Set.of(
            "mode",
            "name",
            "timezone",
            "surplus",
            "reconcile",
            "return_schemes",
            "alerts",
            "color",
            "logo",
            "ways",
            "suspended");

    public MerchantView create(@Nullable String partner, String id, Map<String, Object> settings, Author by) {
        environment.encryption().requireKey();
        return get(editor.create(
                        by,
                        () -> changeProfile(
                                StoredMerchant.empty(Fields.name("id", id), partner, environment.now()), settings))
                .subject());
    }

    public MerchantView get(String id) {
        return MerchantView.of(editor.find(id));
    }

    /** It asks the database, so it knows a merchant that another host has only just made. */
    public boolean belongsTo(String id, String partner) {
        return editor.store()
                .find(id)
                .filter(merchant -> partner.equals(merchant.partner()))
                .isPresent();
    }

    public Page<MerchantView> list(String partner, Page.Request page) {
        return editor.store().ofPartner(partner, page).map(MerchantView::of);
    }

    /** A key that is left out stays as it is, and a null removes one. */
    public MerchantView patch(String id, Map<String, Object> changes, Author by) {
        editor.edit(id, MerchantEditor.PROFILE, by, before -> changeProfile(before, changes));
        return get(id);
    }

    private Change changeProfile(StoredMerchant before, Map<String, Object> changes) {
        Profile old = before.profile();
        Map<String, Object> settings = new LinkedHashMap<>(old.settings());
        changes.forEach((key, value) -> {
            if (!PROFILE_KEYS.contains(key)) {
                throw new InvalidField(Excerpt.of(key), "is not a setting of a merchant");
            }
            settings.compute(key, (same, was) -> value);
        });
        boolean isNew = before.version() == 0;
        // Its keys were handed out for one mode.
        if (!isNew && !Objects.equals(settings.get("mode"), old.settings().get("mode"))) {
            throw new InvalidField("mode", "cannot change; add a merchant with another id");
        }
        if (changes.get("alerts") instanceof Map<?, ?> alerts && alerts.get("webhook") instanceof String url) {
            editor.allowedUrl("alerts.webhook", url);
        }
        if (!(requireNonNullElse(settings.remove("suspended"), old.suspended()) instanceof Boolean suspended)) {
            throw new InvalidField("suspended", "must be true or false");
        }
        Optional<Brand.Image> logo =
                Optional.ofNullable(settings.remove("logo")).map(StoredConfig::readLogo);
        String logoType =
                changes.containsKey("logo") ? logo.map(Brand.Image::mediaType).orElse(null) : old.logoType();
        Action action = isNew
                ? Action.CREATE_MERCHANT
                : suspended == old.suspended() ? Action.CHANGE_MERCHANT : suspended ? Action.SUSPEND : Action.RESUME;
        return new Change(
                before.withProfile(new Profile(settings, suspended, logoType)),
                action,
                before.id(),
                String.join(", ", changes.keySet()),
                logo.orElse(null));
    }
}
