package dev.wasl.server.payer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.payments.PayerRedirects;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.store.PayerReturns;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.page.Brands;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.server.payer.PayerAddress.Kind;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.SimulatorUrls;
import dev.wasl.server.web.Bodies;
import dev.wasl.spi.Form;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Checkouts;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The pages that a payer sees before and after the gateway's own. Nothing here moves money. */
public record PayerRoutes(
        PaymentQueries paymentQueries,
        Payments payments,
        PayerRedirects redirects,
        Brands brands,
        Environment environment) {

    /** A larger form is not read. The return counts all the same. */
    private static final int MAX_FORM_BYTES = 16 << 10;

    public void addTo(RoutesConfig routes) {
        PayerSite.addTo(routes, "pay", root(), this::show);
    }

    private void show(Context http, PayerAddress address) {
        Optional<PayerReturns.Return> latest = redirects.latestReturn(address.token());
        PaymentQueries.Found found = find(address);
        Order order = found.storedOrder().order();
        Payment payment = order.payment(found.payment());
        Kind kind = kindOf(http, address, payment);
        if (kind == Kind.RETURN) {
            redirects.onReturn(order, payment, parametersOf(http));
            latest = redirects.latestReturn(address.token());
            found = find(address);
        } else if (kind == Kind.STATUS) {
            redirects.onPoll(order, payment);
        }
        PayerPage page = pageOf(http, found, kind, latest);
        if (kind == Kind.RETRY) {
            payments.retry(order, payment.id());
            Pages.redirect(http, page.path("checkout"));
        } else if (page.status() == PayerStatus.CHECKOUT && page.payment().save() && !page.leaving()) {
            render(http, 200, page.withStatus(PayerStatus.SAVING));
        } else if (page.checkout().isPresent() && (page.leaving() || page.status() == PayerStatus.CHECKOUT)) {
            sendToGateway(http, page, found.storedOrder());
        } else if (page.status().isSuccess() && page.shop().isPresent() && mayRedirect(page, kind)) {
            Pages.redirect(http, page.shop().get());
        } else {
            render(http, 200, page);
        }
    }

    private PaymentQueries.Found find(PayerAddress address) {
        return paymentQueries.byToken(address.token()).orElseThrow(() -> Rejection.notFound("payment"));
    }

    /**
     * Chats and mail add their own parameters to a link, so a query is a return only where the merchant made the
     * checkout and gave it this link. Only a POST retries, so that a link preview opens no checkout.
     */
    private static Kind kindOf(Context http, PayerAddress address, Payment payment) {
        boolean posted = http.method().equals(HandlerType.POST);
        boolean tracked = payment.spec().gatewayReference() != null;
        return switch (address.kind()) {
            case LINK -> posted || (tracked && http.queryString() != null) ? Kind.RETURN : Kind.LINK;
            case RETRY -> posted ? Kind.RETRY : Kind.LINK;
            case CHECKOUT, RETURN, STATUS -> address.kind();
        };
    }

    /** What a returning payer brings: the first value of each name, from the form and then the query. */
    public static Map<String, String> parametersOf(Context http) {
        Map<String, String> parameters = new LinkedHashMap<>();
        byte[] body = Bodies.read(http, Bodies.MAX_BYTES);
        String form = http.isFormUrlencoded() && body.length <= MAX_FORM_BYTES ? new String(body, UTF_8) : "";
        for (String parameter : (form + "&" + requireNonNullElse(http.queryString(), "")).split("&", -1)) {
            try {
                Form.decode(parameter).forEach(parameters::putIfAbsent);
            } catch (Malformed e) {
                // One with a broken escape must not cost the others.
            }
        }
        return parameters;
    }

    /**
     * A browser may refuse a redirect to an app that no tap led to, and refuses one to the shop that began at a form
     * under the gateway's policy. The receipt then leads on instead.
     */
    private static boolean mayRedirect(PayerPage page, Kind kind) {
        return kind == Kind.STATUS ? !page.returnsToApp() : !(kind == Kind.RETURN && page.isHosted());
    }

    private PayerPage pageOf(
            Context http, PaymentQueries.Found found, Kind kind, Optional<PayerReturns.Return> latest) {
        Order order = found.storedOrder().order();
        PaymentView payment = paymentQueries.view(found.storedOrder(), found.payment());
        Merchants merchants = environment.merchants().get();
        Instant now = environment.now();
        ReturnState returned = ReturnState.of(
                latest, kind == Kind.RETURN || (kind == Kind.STATUS && http.queryParam("returned") != null), now);
        Language language = PayerSite.languageOf(http, payment.locale());
        return new PayerPage(
                PayerStatus.of(found.storedOrder(), found.payment(), returned, now),
                returned,
                kind == Kind.CHECKOUT,
                order,
                payment,
                merchants.merchant(order.merchant()).map(Merchant::zone).orElse(ZoneOffset.UTC),
                brands.headerOf(order.merchant()),
                chooserOf(order, found.payment(), now),
                new Messages("payer", language),
                PayerSite.otherLanguages(http, language, payment.locale(), payment.currency()),
                now,
                SimulatedGateway.of(merchants, order.merchant(), payment.provider())
                        .map(any -> new SimulatorUrls(environment.urls().base(), order.merchant(), payment.provider())
                                .kiosk())
                        .orElse(null));
    }

    /** Only the link that the payer came from. One that has replaced it may be for someone else. */
    private Optional<URI> chooserOf(Order order, PaymentId payment, Instant now) {
        return order.chosenUnder(payment)
                .flatMap(seen ->
                        order.spec().filter(spec -> spec.token().equals(seen.token()) && order.acceptsPayers(now)))
                .map(environment.urls()::checkoutPage);
    }

    private void sendToGateway(Context http, PayerPage page, StoredOrder stored) {
        if (!page.isHosted() || !page.leaving()) {
            Pages.redirect(http, page.checkout().orElseThrow());
            return;
        }
        Payment payment = page.stored();
        Checkouts.Action action = requireNonNull(payment.action());
        Checkouts.Request request =
                stored.checkoutRequest(payment.id(), stored.referenceOfAction(payment.id()), environment.urls());
        Optional<Checkouts.Action> prepared = action instanceof Checkouts.Action.Launch
                ? Optional.of(action)
                : environment
                        .merchants()
                        .get()
                        .account(payment.spec().account())
                        .flatMap(account -> account.prepare(request, action, page.now()));
        prepared.ifPresentOrElse(
                ready -> new HostedCheckout(
                                ready, request.returnUrl(), environment.ids().token())
                        .render(http, page.withStatus(PayerStatus.CHECKOUT), root()),
                () -> render(http, 503, page.withStatus(PayerStatus.BROKEN)));
    }

    private void render(Context http, int status, PayerPage page) {
        Pages.render(http, status, "payer/payment.jte", Map.of("page", page, "root", root()));
        if (page.mayRetry()) {
            Pages.letFormsLeave(http);
        }
    }

    private String root() {
        return environment.urls().root();
    }
}
