package dev.wasl.server.payer;

import dev.wasl.server.page.Pages;
import dev.wasl.spi.call.Checkouts;
import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A gateway's launch page, form or widget on Wasl's own domain. Its policy lets in that gateway and no other site.
 *
 * @param nonce lets the plugin's own script run
 */
public record HostedCheckout(Checkouts.Action action, URI returnUrl, String nonce) {
    void render(Context http, PayerPage page, String root) {
        Pages.render(http, 200, "payer/checkout.jte", Map.of("page", page, "checkout", this, "root", root));
        // Gateways check the domain, and the path holds the payer's token.
        http.header("Referrer-Policy", "origin");
        if (action instanceof Checkouts.Action.FormPost form) {
            Pages.letFormsLeave(http, form.origins());
        } else if (action instanceof Checkouts.Action.Widget widget) {
            http.header("Content-Security-Policy", policyOf(widget));
        }
    }

    private String policyOf(Checkouts.Action.Widget widget) {
        String gateway = String.join(" ", widget.origins());
        return String.join(
                "; ",
                "default-src 'none'",
                "script-src 'nonce-" + nonce + "' " + gateway,
                "style-src 'self' 'unsafe-inline' " + gateway,
                "img-src 'self' data: " + gateway,
                "font-src " + gateway,
                "frame-src " + gateway,
                "connect-src " + gateway,
                "form-action 'self' " + gateway,
                "base-uri 'none'",
                "frame-ancestors 'none'");
    }

    /** As HTML, since a template cannot vary an attribute's name. The API has checked the names. */
    public String formOf(Checkouts.Action.Widget widget) {
        StringOutput html = new StringOutput();
        html.writeContent("<form");
        Map<String, String> attributes = new LinkedHashMap<>(widget.attributes());
        attributes.put("action", returnUrl.toString());
        attributes.forEach((name, value) -> {
            html.writeContent(" " + name + "=\"");
            Escape.htmlAttribute(value, html);
            html.writeContent("\"");
        });
        return html + "></form>";
    }
}
