package dev.wasl.core.support;

import dev.wasl.spi.Money;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sentence for a person. The API and the log give its English text; a page may put the code and the values into another
 * language.
 *
 * @param code empty for text that has no translation
 * @param values each is {@link Money}, text, or another message
 */
public record Message(String code, List<Object> values, String text) {
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    /** In the English, {@code {0}}, {@code {1}} and so on stand for the values. A code is stored, so it keeps its meaning. */
    public static Message of(String code, String english, @Nullable Object... values) {
        List<Object> kept = Stream.of(values)
                .map(value -> value instanceof Money || value instanceof Message ? value : String.valueOf(value))
                .toList();
        return new Message(code, kept, fill(english, kept));
    }

    public static Message untranslated(String text) {
        return new Message("", List.of(), text);
    }

    /** Nothing in the template is special but the places of the values. */
    public static String fill(String template, List<?> values) {
        return PLACE.matcher(template)
                .replaceAll(place -> Matcher.quoteReplacement(
                        values.get(Integer.parseInt(place.group(1))).toString()));
    }

    @Override
    public String toString() {
        return text;
    }
}
