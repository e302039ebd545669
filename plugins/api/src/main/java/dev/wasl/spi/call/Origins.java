package dev.wasl.spi.call;

import dev.wasl.spi.Malformed;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Origins are written into a content security policy, so none may add a directive or allow every site. */
final class Origins {
    private static final Pattern ORIGIN =
            Pattern.compile("https?://(\\*\\.[a-z0-9-]+\\.)?[a-z0-9-]+(\\.[a-z0-9-]+){0,20}(:\\d{1,5})?");

    private Origins() {}

    static void requireHttp(URI url) {
        if (!"https".equals(url.getScheme()) && !"http".equals(url.getScheme())) {
            throw new Malformed("the checkout's address is not an http or https URL");
        }
    }

    /** The URL's own origin, and then the others. */
    static List<String> including(URI url, List<String> others) {
        requireHttp(url);
        List<String> origins = Stream.concat(
                        Stream.of(url.getScheme() + "://" + url.getRawAuthority()), others.stream())
                .map(origin -> origin.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        if (url.getHost() == null || !origins.stream().allMatch(ORIGIN.asMatchPredicate())) {
            throw new Malformed("an origin must be a scheme and a host, such as https://pay.example.com");
        }
        return origins;
    }
}
