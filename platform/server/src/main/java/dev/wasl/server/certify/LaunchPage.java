package dev.wasl.server.certify;

import static java.util.Objects.requireNonNullElse;
import static org.eclipse.jetty.util.StringUtil.sanitizeXmlString;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Checkouts.Action;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A bare page that takes the user to a checkout which a link alone cannot open. */
final class LaunchPage {
    private LaunchPage() {}

    static String of(Action action, URI returnUrl) {
        String body;
        if (action instanceof Action.Launch launch) {
            body = tag("a", Map.of("href", launch.url())) + "Go to the gateway</a>";
        } else if (action instanceof Action.FormPost form) {
            body = tag("form", Map.of("method", "post", "action", form.url()))
                    + form.fields().entrySet().stream()
                            .map(field -> tag(
                                    "input",
                                    Map.of("type", "hidden", "name", field.getKey(), "value", field.getValue())))
                            .collect(Collectors.joining())
                    + "<button>Go to the gateway</button></form>";
        } else if (action instanceof Action.Widget widget) {
            Map<String, Object> attributes = new LinkedHashMap<>(widget.attributes());
            attributes.put("action", returnUrl);
            body = tag("form", attributes) + "</form>"
                    + tag(
                            "script",
                            Json.object(
                                    "src",
                                    widget.script(),
                                    "integrity",
                                    widget.integrity(),
                                    "crossorigin",
                                    widget.integrity() == null ? null : "anonymous"))
                    + "</script><script>" + requireNonNullElse(widget.initScript(), "") + "</script>";
        } else {
            body = "Follow the terminal.";
        }
        return "<!doctype html><title>wasl certify</title>" + body;
    }

    private static String tag(String name, Map<String, ?> attributes) {
        return attributes.entrySet().stream()
                .map(each -> " " + each.getKey() + "=\"" + sanitizeXmlString(String.valueOf(each.getValue())) + "\"")
                .collect(Collectors.joining("", "<" + name, ">"));
    }
}
