package dev.wasl.server.config;

import dev.wasl.core.merchants.Brand;
import dev.wasl.core.merchants.WayAccount;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the keys that shape the page where a payer chooses how to pay. */
final class CheckoutConfig {
    private static final int MAX_LOGO_BYTES = 256 << 10;
    static final Map<String, String> IMAGE_TYPES = Map.of(
            "png",
            "image/png",
            "jpg",
            "image/jpeg",
            "jpeg",
            "image/jpeg",
            "webp",
            "image/webp",
            "svg",
            "image/svg+xml");

    private CheckoutConfig() {}

    static String readName(Value value) {
        return value.matching("\\P{Cc}{1,80}", "must be one line of at most 80 characters")
                .strip();
    }

    static int readColor(Value value) {
        String digits = value.matching("#?(\\p{XDigit}{3}){1,2}", "must be a colour such as \"#0b6b5d\"")
                .replace("#", "");
        return Integer.parseInt(digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits, 16);
    }

    static Brand.Logo readLogo(Value value) {
        String name = value.text().toLowerCase(Locale.ROOT);
        String type = IMAGE_TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        if (type == null || name.contains("://")) {
            throw value.error(
                    "must be the path of a PNG, JPEG, WebP or SVG file, since pages load nothing from another host");
        }
        try (InputStream file = Files.newInputStream(value.path())) {
            byte[] content = file.readNBytes(MAX_LOGO_BYTES + 1);
            if (content.length == 0 || content.length > MAX_LOGO_BYTES) {
                throw value.error("must be an image of at most 256 KiB");
            }
            return new Brand.Image(type, ByteBuffer.wrap(content));
        } catch (IOException e) {
            throw value.error("names a file that cannot be read");
        }
    }

    static Map<String, List<WayAccount>> readWays(Value value, Set<String> providers) {
        Map<String, List<WayAccount>> ways = new LinkedHashMap<>();
        value.entries().forEach((way, list) -> {
            if (!way.matches("[a-z0-9_]{1,40}")) {
                throw list.error("must be named in at most 40 lower-case letters, digits and _");
            }
            List<WayAccount> accounts = list.isMapping()
                    ? list.entries().entrySet().stream()
                            .map(entry ->
                                    readAccount(entry.getKey(), entry.getValue().count(), entry.getValue(), providers))
                            .toList()
                    : list.items().stream()
                            .map(item -> readAccount(item.text(), WayAccount.IN_ORDER, item, providers))
                            .toList();
            if (accounts.isEmpty()
                    || accounts.stream().map(WayAccount::provider).distinct().count() < accounts.size()) {
                throw list.error("must name one or more providers, each once");
            }
            ways.put(way, accounts);
        });
        return Collections.unmodifiableMap(ways);
    }

    /** A provider's id, perhaps with a slash and a method after it. */
    private static WayAccount readAccount(String text, int weight, Value place, Set<String> providers) {
        String[] parts = text.split("/", 2);
        if (!providers.contains(parts[0]) || text.endsWith("/")) {
            throw place.error("must name one of the merchant's providers, or provider/method");
        }
        return new WayAccount(parts[0], parts.length == 2 ? parts[1] : null, weight);
    }
}
