package dev.wasl.server.payer;

import dev.wasl.core.domain.Order;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.payments.PayerRedirects;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.SimulatorUrls;
import dev.wasl.server.web.Problems;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The pages that a payer sees before and after the gateway's own. Nothing here moves money. */
public record PayerRoutes(PaymentQueries paymentQueries, PayerRedirects redirects, Environment environment) {
    private static final Pattern TOKEN = Pattern.compile("[0-9A-Z]{26}");

    private enum PageLoad {
        DIRECT,
        /** The payer comes back from the gateway. */
        RETURN,
        /** The page refreshes itself after a return. */
        AFTER_RETURN
    }

    public void addTo(RoutesConfig routes) {
        for (HandlerType method : List.of(HandlerType.GET, HandlerType.POST)) {
            Handler page = http -> show(
                    http,
                    method.equals(HandlerType.POST) || http.queryString() != null ? PageLoad.RETURN : PageLoad.DIRECT);
            routes.addHttpHandler(method, "/pay/{token}", page);
            routes.addHttpHandler(method, "/pay/{token}/return", http -> show(http, PageLoad.RETURN));
        }
        routes.get(
                "/pay/{token}/status",
                http -> show(http, http.queryParam("returned") == null ? PageLoad.DIRECT : PageLoad.AFTER_RETURN));
    }

    private void show(Context http, PageLoad load) {
        try {
            PaymentQueries.Found found = Optional.of(http.pathParam("token"))
                    .filter(TOKEN.asMatchPredicate())
                    .flatMap(paymentQueries::byToken)
                    .orElseThrow(() -> Rejection.notFound("payment"));
            Order order = found.storedOrder().order();
            if (load == PageLoad.RETURN) {
                redirects.onReturn(order, order.payment(found.payment()), Map.of());
            }
            PayerPage page = pageOf(found, http, load != PageLoad.DIRECT);
            page.destination()
                    .ifPresentOrElse(
                            url -> Pages.redirect(http, url),
                            () -> Pages.render(http, 200, "payer/payment.jte", Map.of("page", page, "root", root())));
        } catch (RuntimeException e) {
            int status = Problems.of(e, http).status();
            if (status == 503) {
                http.header("Retry-After", "5");
            }
            Messages messages = new Messages("payer", Language.wantedBy(http));
            Pages.render(
                    http,
                    status,
                    "payer/trouble.jte",
                    Map.of("messages", messages, "unknown", status == 404, "root", root()));
        }
    }

    private PayerPage pageOf(PaymentQueries.Found found, Context http, boolean returned) {
        Order order = found.storedOrder().order();
        PaymentView payment = paymentQueries.view(found.storedOrder(), found.payment());
        Language language = Language.chosenIn(http)
                .or(() -> Language.of(payment.locale()))
                .orElseGet(() -> Language.acceptedBy(http));
        Merchants merchants = environment.merchants().get();
        Instant now = environment.now();
        PayerStatus payerStatus = PayerStatus.of(order, order.payment(found.payment()), returned, now);
        // The decline may be of an earlier attempt, and a payer who has just paid must not be told to try again.
        boolean stale = payerStatus == PayerStatus.DECLINED
                && returned
                && redirects.isInquiryPending(order.payment(found.payment()));
        return new PayerPage(
                stale ? PayerStatus.CONFIRMING : payerStatus,
                payment,
                order.merchant(),
                merchants.merchant(order.merchant()).map(Merchant::zone).orElse(ZoneOffset.UTC),
                new Messages("payer", language),
                returned,
                now,
                SimulatedGateway.of(merchants, order.merchant(), payment.provider())
                        .map(any -> new SimulatorUrls(environment.urls().base(), order.merchant(), payment.provider())
                                .kiosk())
                        .orElse(null));
    }

    private String root() {
        return environment.urls().root();
    }
}
