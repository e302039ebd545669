package dev.wasl.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes one key of an account's settings, for the docs' tables and for forms.
 *
 * @param help one or two plain sentences: what it is, and where the merchant finds it
 * @param defaultValue what an absent key means, if that is a value
 * @param choices the values of a {@link Kind#CHOICE}, and otherwise empty
 */
public record Setting(
        String name,
        Kind kind,
        String help,
        boolean required,
        @Nullable String defaultValue,
        List<String> choices) {
    /** Each names the method of {@link Settings} that reads it. */
    public enum Kind {
        /** {@link Settings#text(Setting)}, or {@link Settings#optionalText} if it is optional and has no default, or {@link Settings#list}. */
        TEXT,
        /** Digits only: {@link Settings#text(Setting)}. */
        NUMBER,
        /** {@link Settings#text(Setting)}. */
        CHOICE,
        /** Names and values: {@link Settings#section}. */
        SECTION,
        /** {@link Settings#secret} or {@link Settings#optionalSecret}. */
        SECRET,
        /** One secret, or a list while it is rotated: {@link Settings#signingSecrets}. */
        SIGNING_SECRETS
    }

    public Setting {
        choices = List.copyOf(choices);
        if (!name.matches("[a-z][a-z0-9_]*") || help.isBlank()) {
            throw new IllegalArgumentException(name + " needs a lower-case name and a help text");
        }
        if ((kind == Kind.CHOICE) == choices.isEmpty()) {
            throw new IllegalArgumentException(name + " must have choices if it is a choice, and only then");
        }
        boolean fits =
                kind == Kind.TEXT || kind == Kind.NUMBER || (defaultValue != null && choices.contains(defaultValue));
        if (defaultValue != null && (required || !fits)) {
            throw new IllegalArgumentException(name + " cannot have this default");
        }
    }

    /** A required setting. */
    public static Setting of(String name, Kind kind, String help) {
        return new Setting(name, kind, help, true, null, List.of());
    }

    /** A required choice. */
    public static Setting choice(String name, List<String> choices, String help) {
        return new Setting(name, Kind.CHOICE, help, true, null, choices);
    }

    public Setting optional() {
        return new Setting(name, kind, help, false, defaultValue, choices);
    }

    /** Optional, with this value when it is absent. */
    public Setting withDefault(String value) {
        return new Setting(name, kind, help, false, value, choices);
    }

    /** Whether a form must hide it, and never show it again. */
    public boolean secret() {
        return kind == Kind.SECRET || kind == Kind.SIGNING_SECRETS;
    }
}
