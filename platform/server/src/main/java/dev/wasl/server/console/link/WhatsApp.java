package dev.wasl.server.console.link;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.payments.OrderView;
import dev.wasl.server.console.ConsoleView;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Form;

/** The address that opens WhatsApp with a link's message ready to send. Wasl itself sends nothing there. */
public final class WhatsApp {
    private WhatsApp() {}

    /** The message is in the link's language, or else the operator's. */
    public static String shareUrl(OrderView link, ConsoleView view) {
        Messages messages = new Messages(
                "console", Language.of(link.locale()).orElse(view.messages().language()));
        // The address has a line to itself, since a direction mark beside it could become part of it.
        String message = String.join(
                "\n",
                requireNonNullElse(link.description(), ""),
                messages.get(
                        "link.message",
                        messages.money(link.amount(), link.currency()),
                        view.merchant().brand().name()),
                String.valueOf(link.checkoutUrl()));
        return "https://wa.me/?text=" + Form.escape(message.strip()).replace("+", "%20");
    }
}
