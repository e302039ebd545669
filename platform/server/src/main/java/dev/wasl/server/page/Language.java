package dev.wasl.server.page;

import io.javalin.http.Context;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

public enum Language {
    ENGLISH("en", "ltr", "English"),
    ARABIC("ar", "rtl", "العربية"),
    PERSIAN("fa", "rtl", "فارسی");

    /** Every page has texts in these. Only the payer's pages have more. */
    private static final Set<Language> COMMON = Set.of(ENGLISH, ARABIC);

    private final String code;
    private final String direction;
    private final String ownName;

    Language(String code, String direction, String ownName) {
        this.code = code;
        this.direction = direction;
        this.ownName = ownName;
    }

    /** From a tag such as {@code ar} or {@code ar-EG}, if every page has that language. */
    public static Optional<Language> of(@Nullable String tag) {
        return of(tag, COMMON);
    }

    public static Optional<Language> of(@Nullable String tag, Set<Language> among) {
        String wanted = tag == null ? "" : Locale.forLanguageTag(tag).getLanguage();
        return among.stream().filter(language -> language.code.equals(wanted)).findFirst();
    }

    /** The one that a page's switch put into the address, as {@code ?lang=ar}. */
    public static Optional<Language> chosenIn(Context http) {
        return of(http.queryParam("lang"));
    }

    /** The one chosen, or else the browser's. */
    public static Language wantedBy(Context http) {
        return chosenIn(http).orElseGet(() -> acceptedBy(http));
    }

    public static Language acceptedBy(Context http) {
        return acceptedBy(http, COMMON);
    }

    /** The first of the browser's languages that is among these, or else English. */
    public static Language acceptedBy(Context http, Set<Language> among) {
        if (http.header("Accept-Language") == null) {
            return ENGLISH;
        }
        return Collections.list(http.req().getLocales()).stream()
                .flatMap(locale -> of(locale.getLanguage(), among).stream())
                .findFirst()
                .orElse(ENGLISH);
    }

    public String code() {
        return code;
    }

    /** For HTML's {@code dir}. */
    public String direction() {
        return direction;
    }

    public String ownName() {
        return ownName;
    }

    public Language other() {
        return this == ENGLISH ? ARABIC : ENGLISH;
    }
}
