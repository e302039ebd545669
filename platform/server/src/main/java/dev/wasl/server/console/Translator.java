package dev.wasl.server.console;

import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Money;
import java.util.Locale;
import java.util.Optional;

/** Puts what the core says into a page's language. What a gateway or an app said stays in its own words. */
public record Translator(Messages console) {
    /** Empty for a message that this language has no words for. */
    public Optional<String> of(Message message) {
        if (console.language() == Language.ENGLISH) {
            return Optional.of(message.text());
        }
        return Optional.of(message.code())
                .filter(core()::has)
                .map(code -> core().get(
                                code,
                                message.values().stream().map(this::valueOf).toArray()));
    }

    /** Why something failed, in Wasl's words or a gateway's. */
    public String reason(String text) {
        String key = "reason."
                + text.toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z]+", " ")
                        .strip()
                        .replace(' ', '_');
        return console.language() != Language.ENGLISH && core().has(key) ? core().get(key) : text;
    }

    /** The problem's code has words of its own, so a detail that has none is left out. */
    Problem refusal(RuntimeException failure, Problem problem) {
        return failure instanceof Problem || console.language() == Language.ENGLISH
                ? problem
                : problem.saying(
                        failure instanceof Rejection rejection
                                ? of(rejection.reason()).orElse("")
                                : "");
    }

    private String valueOf(Object value) {
        if (value instanceof Money money) {
            return console.money(money);
        }
        if (value instanceof Message inner) {
            return of(inner).orElse(inner.text());
        }
        return console.has("movement." + value) ? console.get("movement." + value) : reason(value.toString());
    }

    private Messages core() {
        return new Messages("core", console.language());
    }
}
