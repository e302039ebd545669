package dev.wasl.server.config;

import dev.wasl.core.merchants.Brand;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.InvalidField;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads a stored merchant as if it were a section of the file, so that both kinds pass one validation. */
public final class StoredConfig {
    private static final int MAX_LOGO_BYTES = 32 << 10;
    private static final Pattern DATA_URL = Pattern.compile("data:([\\w/+]+);base64,([A-Za-z0-9+/=]+)");

    private StoredConfig() {}

    public static MerchantConfig read(StoredMerchant merchant) {
        Map<String, Object> providers = new LinkedHashMap<>();
        merchant.accounts()
                .forEach(account -> providers.put(
                        account.name(),
                        merchant.unreadable() == null ? account.settings() : Map.of("plugin", account.plugin())));
        Map<String, Object> section = new LinkedHashMap<>(merchant.profile().settings());
        section.put("providers", providers);
        section.put(
                "endpoints",
                merchant.endpoints().stream().map(StoredConfig::section).toList());
        return MerchantConfig.read(merchant.id(), new Value(node(section), Location.stored(merchant.id()), null));
    }

    /** A stored logo is given as a data URL, since it may name no file. */
    public static Brand.Image readLogo(Object value) {
        InvalidField invalid = new InvalidField(
                "logo",
                "must be a PNG, JPEG, WebP or SVG image of at most 32 KiB, as a URL that starts like data:image/png;base64,");
        Matcher url = DATA_URL.matcher(value.toString());
        if (!url.matches() || !CheckoutConfig.IMAGE_TYPES.containsValue(url.group(1))) {
            throw invalid;
        }
        try {
            byte[] content = Base64.getDecoder().decode(url.group(2));
            if (content.length > MAX_LOGO_BYTES) {
                throw invalid;
            }
            return new Brand.Image(url.group(1), ByteBuffer.wrap(content));
        } catch (IllegalArgumentException notBase64) {
            throw invalid;
        }
    }

    /** A fault as a refusal of the request that would cause it. A field under the given part is named from there. */
    public static InvalidField invalidField(Fault fault, String part) {
        String merchant = Location.stored(fault.merchant()).path();
        String message = fault.message();
        String text = message.startsWith(merchant + " ")
                ? "id" + message.substring(merchant.length())
                : message.substring(merchant.length() + 1);
        String[] words = (!part.isEmpty() && text.startsWith(part + ".") ? text.substring(part.length() + 1) : text)
                .split(" ", 2);
        return new InvalidField(Excerpt.of(words[0]), Excerpt.of(words[1]));
    }

    private static Map<String, Object> section(StoredMerchant.Endpoint endpoint) {
        return endpoint.events().isEmpty()
                ? Map.of("url", endpoint.url(), "secret", endpoint.secrets())
                : Map.of("url", endpoint.url(), "secret", endpoint.secrets(), "events", endpoint.events());
    }

    private static Node node(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return new MappingNode(
                    Tag.MAP,
                    map.entrySet().stream()
                            .map(entry -> new NodeTuple(node(entry.getKey()), node(entry.getValue())))
                            .toList(),
                    FlowStyle.BLOCK);
        } else if (value instanceof List<?> list) {
            return new SequenceNode(
                    Tag.SEQ, list.stream().map(StoredConfig::node).toList(), FlowStyle.BLOCK);
        }
        return value == null
                ? new ScalarNode(Tag.NULL, "", ScalarStyle.PLAIN)
                : new ScalarNode(Tag.STR, value.toString(), ScalarStyle.DOUBLE_QUOTED);
    }
}
