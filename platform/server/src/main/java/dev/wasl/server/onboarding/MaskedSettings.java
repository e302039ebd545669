package dev.wasl.server.onboarding;

import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.support.Excerpt;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.Plan;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An account's settings as they are shown, with {@link Secret#MASK} for each secret, and as they come back from a form. */
final class MaskedSettings {

    private MaskedSettings() {}

    /** If its plugin cannot read the account, any of the plugin's keys may be a secret. */
    static Map<String, Object> mask(StoredMerchant.Account saved, Plan plan) {
        Optional<AccountSettings<?>> read = plan.account(saved.name());
        Set<String> pluginKeys = Optional.ofNullable(plan.config().providers().get(saved.name()))
                .map(account -> account.settings().values())
                .orElse(saved.settings())
                .keySet();
        Map<String, Object> shown = new LinkedHashMap<>();
        saved.settings().forEach((key, value) -> {
            boolean secret = pluginKeys.contains(key)
                    && read.map(account -> isSecret(account, key, value)).orElse(true);
            shown.put(
                    key,
                    !secret
                            ? value
                            : value instanceof List<?> list
                                    ? Collections.nCopies(list.size(), Secret.MASK)
                                    : Secret.MASK);
        });
        return shown;
    }

    private static boolean isSecret(AccountSettings<?> account, String key, Object value) {
        return account.usage().secrets().stream()
                        .anyMatch(secret -> value.toString().contains(secret.reveal()))
                || account.provider().describeSettings().stream()
                        .anyMatch(setting -> setting.secret() && setting.name().equals(key));
    }

    /** Each mask gives way to the value that is saved under its key, and in a list to the next of the saved values. */
    static Map<String, Object> unmask(Map<String, Object> given, Map<String, Object> saved) {
        Map<String, Object> settings = new LinkedHashMap<>();
        given.forEach((key, value) -> {
            if (value != null && !itemsOf(value).contains(Secret.MASK)) {
                settings.put(key, value);
            } else if (value != null) {
                // Otherwise whoever may edit an account could have its secrets sent to a server of their own.
                if (Stream.of("base_url", "plugin")
                        .anyMatch(target -> !Objects.equals(given.get(target), saved.get(target)))) {
                    throw new InvalidField(
                            Excerpt.of(key),
                            "must be given again when base_url or plugin changes, or the account is new");
                }
                settings.put(key, restored(key, value, saved.get(key)));
            }
        });
        return settings;
    }

    private static Object restored(String key, Object masked, @Nullable Object saved) {
        if (saved == null
                || Collections.frequency(itemsOf(masked), Secret.MASK)
                        > itemsOf(saved).size()) {
            throw new InvalidField(Excerpt.of(key), "has no saved value to keep");
        }
        Iterator<?> kept = itemsOf(saved).iterator();
        return masked instanceof List<?> list
                ? list.stream()
                        .map(item -> Secret.MASK.equals(item) ? kept.next() : item)
                        .toList()
                : saved;
    }

    private static List<?> itemsOf(Object value) {
        return value instanceof List<?> list ? new ArrayList<>(list) : List.of(value);
    }
}
