package dev.wasl.server.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The pages on which a person plays the payer. Only an account with {@code simulate: true} has them. */
public record SimulatorRoutes(Gateways gateways, PublicUrls publicUrls, Locales locales) {
    private static final SimulatorUrls ROUTES = new SimulatorUrls("", "{merchant}", "{provider}");

    public interface Gateways {
        Optional<SimulatedGateway> of(String merchant, String provider);
    }

    /** Finds the {@code locale} of the payment that a sale is for. */
    public interface Locales {
        Optional<String> of(String merchant, Sale sale);
    }

    public SimulatorRoutes(Supplier<Merchants> merchants, PublicUrls publicUrls, PaymentSearch payments) {
        this(
                (merchant, provider) -> SimulatedGateway.of(merchants.get(), merchant, provider),
                publicUrls,
                (merchant, sale) -> payments
                        .find(merchant, PaymentSearch.Criteria.of(sale.reference()), new Page.Request(null, 1))
                        .collect()
                        .data()
                        .stream()
                        .findFirst()
                        .map(PaymentView::locale));
    }

    public void addTo(RoutesConfig routes) {
        routes.get(ROUTES.gateway() + "/<path>", http -> with(http, this::forward));
        routes.get(ROUTES.sales() + "{number}", http -> with(http, this::checkout));
        routes.post(ROUTES.sales() + "{number}", http -> with(http, this::attempt));
        routes.get(ROUTES.kiosk(), http -> with(http, (same, gateway) -> kiosk(http, 200)));
        routes.post(ROUTES.kiosk(), http -> with(http, this::takeCode));
    }

    private void with(Context http, BiConsumer<Context, SimulatedGateway> handler) {
        gateways.of(http.pathParam("merchant"), http.pathParam("provider"))
                .ifPresentOrElse(gateway -> handler.accept(http, gateway), () -> missing(http));
    }

    /** Only the gateway's redirects are let out, so that its API stays closed to the world. */
    private void forward(Context http, SimulatedGateway gateway) {
        String location;
        try {
            location = gateway.visit(new URI(http.fullUrl())).headers().get("location");
        } catch (URISyntaxException | Malformed e) {
            location = null;
        }
        if (location == null) {
            missing(http);
        } else {
            Pages.redirect(http, location);
        }
    }

    private void checkout(Context http, SimulatedGateway gateway) {
        find(gateway.till(), http.pathParam("number"))
                .ifPresentOrElse(
                        sale -> render(http, languageOf(http, sale), 200, "sale", "sale", sale), () -> missing(http));
    }

    private void attempt(Context http, SimulatedGateway gateway) {
        Optional<Sale> sale = find(gateway.till(), http.pathParam("number"));
        String move = requireNonNullElse(http.formParam("move"), "");
        if (sale.isEmpty() || !Set.of("pay", "decline").contains(move)) {
            missing(http);
            return;
        }
        gateway.till()
                .attempt(
                        sale.get().number(),
                        move.equals("pay") ? Transaction.Status.SUCCEEDED : Transaction.Status.FAILED);
        URI back = sale.get().returnUrl();
        Pages.redirect(http, back == null ? pageOf(http, gateway, sale.get()) : back.toString());
    }

    private void takeCode(Context http, SimulatedGateway gateway) {
        find(gateway.till(), TypedText.compact(requireNonNullElse(http.formParam("code"), "")))
                .ifPresentOrElse(sale -> Pages.redirect(http, pageOf(http, gateway, sale)), () -> kiosk(http, 404));
    }

    private void kiosk(Context http, int status) {
        String code = status == 200 ? http.queryParam("code") : http.formParam("code");
        render(
                http,
                Language.wantedBy(http),
                status,
                "kiosk",
                "code",
                requireNonNullElse(code, ""),
                "wrong",
                status != 200);
    }

    private void missing(Context http) {
        render(http, Language.wantedBy(http), 404, "missing");
    }

    /** Like a real gateway's page, it speaks the payment's {@code locale} until the payer switches. */
    private Language languageOf(Context http, Sale sale) {
        return Language.chosenIn(http)
                .or(() -> locales.of(http.pathParam("merchant"), sale).flatMap(Language::of))
                .orElseGet(() -> Language.acceptedBy(http));
    }

    private String pageOf(Context http, SimulatedGateway gateway, Sale sale) {
        return gateway.till().page(sale) + "?lang=" + languageOf(http, sale).code();
    }

    /** A till has no timer, so a sale expires when someone comes for it too late. */
    private static Optional<Sale> find(Till till, String code) {
        return (code.matches("\\d{1,18}") ? till.find(Long.parseLong(code)) : till.find(code))
                .map(sale -> till.now().isBefore(sale.expiresAt())
                        ? sale
                        : till.close(sale.number(), Sale.Status.EXPIRED).orElse(sale));
    }

    private void render(Context http, Language language, int status, String page, Object... more) {
        Map<String, Object> parameters = Json.object(more);
        Messages messages = new Messages("simulator", language);
        parameters.putAll(
                Map.of("messages", messages, "root", publicUrls.root(), "provider", http.pathParam("provider")));
        Pages.render(http, status, "simulator/" + page + ".jte", parameters);
        Pages.letFormsLeave(http);
    }
}
