package dev.wasl.server.payer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.support.Rejection;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Problems;
import dev.wasl.spi.Form;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the pages of a payment and of an order share: forgiving addresses, a page for every error, and languages. */
final class PayerSite {
    private static final Set<Language> LANGUAGES = Set.of(Language.values());

    private PayerSite() {}

    /** Sends every GET and POST under the folder, such as {@code pay}, to the page. */
    static void addTo(RoutesConfig routes, String folder, String root, BiConsumer<Context, PayerAddress> page) {
        String start = "/" + folder;
        Handler handler = http -> {
            try {
                String path = URLDecoder.decode(http.path().substring(start.length()), UTF_8);
                page.accept(http, PayerAddress.parse(path).orElseThrow(() -> Rejection.notFound("page")));
            } catch (RuntimeException e) {
                showTrouble(http, Problems.of(e, http).status(), root);
            }
        };
        // Phones capitalise what is typed, and QR codes are often all in capitals.
        for (String path : List.of(
                start + "/{token}",
                start,
                start + "/*",
                "/" + StringUtils.capitalize(folder) + "/*",
                start.toUpperCase(Locale.ROOT) + "/*")) {
            routes.get(path, handler);
            routes.post(path, handler);
        }
        // A request that was refused before it reached a route, or failed while it waited, has the API's answer so far.
        routes.after(start + "/*", http -> {
            if (String.valueOf(http.res().getContentType()).contains("json")) {
                showTrouble(http, http.statusCode(), root);
            }
        });
    }

    static Language languageOf(Context http, @Nullable String locale) {
        return Language.of(http.queryParam("lang"), LANGUAGES)
                .or(() -> Language.of(locale, LANGUAGES))
                .orElseGet(() -> Language.acceptedBy(http, LANGUAGES));
    }

    /** Those to switch to. Persian is offered only to a payer who is likely to read it. */
    static List<Language> otherLanguages(Context http, Language shown, @Nullable String locale, Currency currency) {
        boolean offersPersian = "fa".equals(locale)
                || currency.getCurrencyCode().equals("IRR")
                || Language.acceptedBy(http, LANGUAGES) == Language.PERSIAN;
        return Stream.of(Language.values())
                .filter(other -> other != shown && (other != Language.PERSIAN || offersPersian))
                .toList();
    }

    /** The merchant's {@code return_url}, with these added to its query. */
    static String withQuery(String url, Map<String, ?> parameters) {
        String[] parts = URI.create(url).toASCIIString().split("#", 2);
        String separator = !parts[0].contains("?") ? "?" : parts[0].matches("[^?]*\\?(.*&)?") ? "" : "&";
        return parts[0] + separator + Form.encode(parameters) + (parts.length == 2 ? "#" + parts[1] : "");
    }

    private static void showTrouble(Context http, int status, String root) {
        if (status == 503) {
            http.header("Retry-After", "5");
        }
        Messages messages = new Messages("payer", languageOf(http, null));
        Pages.render(
                http, status, "payer/trouble.jte", Map.of("messages", messages, "unknown", status < 500, "root", root));
    }
}
