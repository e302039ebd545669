package dev.wasl.core.merchants;

import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.spi.Form;
import java.net.URI;

/** The URLs at which payers and gateways reach Wasl. The base has no slash at its end. */
public record PublicUrls(String base) {
    /** The path that a proxy puts before Wasl's own, with a slash at its end. */
    public String root() {
        return URI.create(base).getRawPath() + "/";
    }

    /** Where the payer chooses how to pay. */
    public URI checkoutPage(OrderSpec order) {
        return URI.create(base + "/checkout/" + order.token());
    }

    public URI payerPage(PaymentSpec payment) {
        return URI.create(base + "/pay/" + payment.token());
    }

    /** The same page. Gateways add their own parameters to it, none of which is trusted. */
    public URI payerReturn(PaymentSpec payment) {
        return URI.create(payerPage(payment) + "/return");
    }

    /** Where Wasl itself serves a gateway's launch page, form or widget. */
    public URI payerCheckout(PaymentSpec payment) {
        return URI.create(payerPage(payment) + "/checkout");
    }

    public URI webhook(String provider) {
        return URI.create(base + "/webhooks/" + provider);
    }

    public URI webhook(String provider, String merchant) {
        return URI.create(webhook(provider) + "/" + Form.escape(merchant));
    }
}
