package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.time;

import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Terms;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stored forms of an order's opening, a payment and its checkout, for {@link EventFormat}. */
final class PaymentFormat {
    private PaymentFormat() {}

    static Map<String, Object> write(OrderSpec spec) {
        return Json.object(
                "id",
                spec.id(),
                "order",
                spec.order(),
                "terms",
                write(spec.terms()),
                "providers",
                spec.providers(),
                "method",
                spec.method(),
                "locale",
                spec.locale(),
                "live",
                spec.live(),
                "token",
                spec.token(),
                "created_at",
                spec.createdAt(),
                "expires_at",
                spec.expiresAt());
    }

    static OrderSpec opening(Json in) {
        return new OrderSpec(
                in.get("id").text(),
                new OrderName(in.get("order").text()),
                terms(in.get("terms")),
                in.get("providers").list().stream().map(Json::text).toList(),
                in.get("method").textOrNull(),
                in.get("locale").textOrNull(),
                in.get("live").flag(),
                in.get("token").text(),
                time(in.get("created_at")),
                time(in.get("expires_at")));
    }

    private static Map<String, Object> write(Terms terms) {
        return Json.object(
                "amount",
                StoredForms.write(terms.amount()),
                "wallet",
                terms.wallet(),
                "hold",
                terms.hold() ? true : null,
                "save",
                terms.save() ? true : null);
    }

    private static Terms terms(Json in) {
        return new Terms(
                money(in.get("amount")),
                in.get("wallet").textOrNull(),
                in.get("hold").is("true"),
                in.get("save").is("true"));
    }

    static Map<String, Object> write(PaymentSpec spec) {
        return Json.object(
                "id",
                spec.id(),
                "order",
                spec.order(),
                "terms",
                write(spec.terms()),
                "provider",
                spec.provider(),
                "account",
                spec.account(),
                "live",
                spec.live(),
                "paying_wallet",
                spec.payingWallet(),
                "method",
                spec.method(),
                "gateway_reference",
                spec.gatewayReference(),
                "locale",
                spec.locale(),
                "token",
                spec.token(),
                "created_at",
                spec.createdAt(),
                "expires_at",
                spec.expiresAt());
    }

    static PaymentSpec spec(Json in) {
        return new PaymentSpec(
                new PaymentId(in.get("id").text()),
                new OrderName(in.get("order").text()),
                terms(in.get("terms")),
                in.get("provider").text(),
                (int) in.get("account").integer(),
                in.get("live").flag(),
                in.get("paying_wallet").textOrNull(),
                in.get("method").textOrNull(),
                in.get("gateway_reference").textOrNull(),
                in.get("locale").textOrNull(),
                in.get("token").text(),
                time(in.get("created_at")),
                time(in.get("expires_at")));
    }

    static Map<String, Object> write(CheckoutKey key) {
        return Json.object("reference", key.reference(), "tracked", key.tracked(), "gateway_id", key.gatewayId());
    }

    static CheckoutKey checkout(Json in) {
        return new CheckoutKey(
                in.get("reference").text(),
                in.get("tracked").flag(),
                in.get("gateway_id").textOrNull());
    }

    static Map<String, Object> write(Checkouts.Action action) {
        if (action instanceof Checkouts.Action.Redirect redirect) {
            return Json.object("type", "Redirect", "url", redirect.url());
        } else if (action instanceof Checkouts.Action.Code code) {
            return Json.object("type", "Code", "code", code.code());
        } else if (action instanceof Checkouts.Action.Launch launch) {
            return Json.object("type", "Launch", "url", launch.url());
        } else if (action instanceof Checkouts.Action.FormPost form) {
            return Json.object(
                    "type", "FormPost", "url", form.url(), "fields", pairs(form.fields()), "origins", form.origins());
        } else if (action instanceof Checkouts.Action.Widget widget) {
            return Json.object(
                    "type",
                    "Widget",
                    "script",
                    widget.script(),
                    "integrity",
                    widget.integrity(),
                    "attributes",
                    pairs(widget.attributes()),
                    "init_script",
                    widget.initScript(),
                    "origins",
                    widget.origins());
        }
        throw new AssertionError(action);
    }

    static Checkouts.Action action(Json in) {
        return switch (in.get("type").text()) {
            case "Redirect" ->
                new Checkouts.Action.Redirect(URI.create(in.get("url").text()));
            case "Code" -> new Checkouts.Action.Code(in.get("code").text());
            case "Launch" ->
                new Checkouts.Action.Launch(URI.create(in.get("url").text()));
            case "FormPost" ->
                new Checkouts.Action.FormPost(URI.create(in.get("url").text()), pairs(in.get("fields")), origins(in));
            case "Widget" ->
                new Checkouts.Action.Widget(
                        URI.create(in.get("script").text()),
                        in.get("integrity").textOrNull(),
                        pairs(in.get("attributes")),
                        in.get("init_script").textOrNull(),
                        origins(in));
            default -> throw new Malformed("its action is unknown");
        };
    }

    /** A list, since their order matters and a JSON object has none. */
    private static List<List<String>> pairs(Map<String, String> values) {
        return values.entrySet().stream()
                .map(each -> List.of(each.getKey(), each.getValue()))
                .toList();
    }

    private static Map<String, String> pairs(Json in) {
        Map<String, String> values = new LinkedHashMap<>();
        in.list().stream()
                .map(Json::list)
                .forEach(pair -> values.put(
                        pair.get(0).text(), pair.get(1).optionalText().orElse("")));
        return values;
    }

    private static List<String> origins(Json in) {
        return in.get("origins").list().stream().map(Json::text).toList();
    }
}
