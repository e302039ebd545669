package dev.wasl.server.onboarding;

import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Scope;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.Change;
import dev.wasl.core.onboarding.MerchantChanges;
import dev.wasl.core.onboarding.StoredMerchant.HashedKey;
import dev.wasl.core.operators.Activity.Action;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.server.config.StarterConfig;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A stored merchant's API keys. */
public record MerchantKeys(MerchantEditor editor, Environment environment) {
    private static final Items<HashedKey> KEYS = new Items<>("key", HashedKey::id, 50);

    public List<KeyView> list(String id) {
        return editor.find(id).keys().stream().map(key -> KeyView.of(key, null)).toList();
    }

    public KeyView get(String id, String key) {
        return KeyView.of(KEYS.find(editor.find(id).keys(), key), null);
    }

    public KeyView add(String id, List<String> scopes, @Nullable String name, Author by) {
        if (scopes.isEmpty()) {
            throw new InvalidField("scopes", "must not be empty");
        }
        String text = StarterConfig.newApiKey(editor.find(id).live());
        HashedKey key = new HashedKey(
                environment.ids().next("key"),
                Fields.optionalName("name", name),
                ApiKey.hash(text),
                text.substring(text.length() - 4),
                scopes.stream()
                        .map(scope -> EnumNames.parse(Scope.class, "scopes", scope))
                        .collect(Collectors.toUnmodifiableSet()),
                environment.now());
        MerchantChanges.Saved saved = editor.edit(
                id,
                "api_keys",
                by,
                before -> new Change(
                        before.withKeys(KEYS.put(before.keys(), key)), Action.ADD_KEY, key.id(), describe(key)));
        return saved.repeat() ? get(id, saved.subject()) : KeyView.of(key, text);
    }

    public void remove(String id, String key, Author by) {
        editor.edit(
                id,
                "api_keys",
                by,
                before -> new Change(
                        before.withKeys(KEYS.without(before.keys(), key)),
                        Action.REMOVE_KEY,
                        key,
                        describe(KEYS.find(before.keys(), key))));
    }

    private static String describe(HashedKey key) {
        return "…" + key.lastFour() + ", "
                + key.scopes().stream().sorted().map(EnumNames::of).collect(Collectors.joining(", "));
    }
}
