package dev.wasl.server.payer;

import dev.wasl.core.Core;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.order.Order;
import dev.wasl.core.payment.PaymentQueries;
import dev.wasl.core.payment.Returns;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.view.PaymentView;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Pages;
import dev.wasl.server.page.Words;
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

public final class PayerRoutes {
    private static final Pattern TOKEN = Pattern.compile("[0-9A-Z]{26}");

    private enum Visit {
        PLAIN,
        /** The payer comes back from the gateway. */
        RETURN,
        /** The page looks again after a return. */
        AFTER_RETURN
    }

    private final Core core;
    private final Returns returns;

    public PayerRoutes(Core core) {
        this.core = core;
        this.returns = new Returns(core.payments(), core.context().clock());
    }

    public void addTo(RoutesConfig routes) {
        for (HandlerType method : List.of(HandlerType.GET, HandlerType.POST)) {
            Handler page = http -> show(
                    http, method.equals(HandlerType.POST) || http.queryString() != null ? Visit.RETURN : Visit.PLAIN);
            routes.addHttpHandler(method, "/pay/{token}", page);
            routes.addHttpHandler(method, "/pay/{token}/return", http -> show(http, Visit.RETURN));
        }
        routes.get(
                "/pay/{token}/status",
                http -> show(http, http.queryParam("returned") == null ? Visit.PLAIN : Visit.AFTER_RETURN));
    }

    private void show(Context http, Visit visit) {
        try {
            PaymentQueries.Found found = Optional.of(http.pathParam("token"))
                    .filter(TOKEN.asMatchPredicate())
                    .flatMap(core.paymentQueries()::byToken)
                    .orElseThrow(() -> Refusal.notFound("payment"));
            Order order = found.story().order();
            if (visit == Visit.RETURN) {
                returns.cameBack(order, order.payment(found.payment()));
            }
            PayerPage page = pageOf(found, http, visit != Visit.PLAIN);
            page.destination()
                    .ifPresentOrElse(
                            url -> Pages.redirect(http, url),
                            () -> Pages.render(http, 200, "payer/payment.jte", Map.of("page", page, "root", root())));
        } catch (RuntimeException e) {
            int status = Problems.of(e, http).status();
            if (status == 503) {
                http.header("Retry-After", "5");
            }
            Words words = new Words("payer", Language.wantedBy(http));
            Pages.render(
                    http,
                    status,
                    "payer/trouble.jte",
                    Map.of("words", words, "unknown", status == 404, "root", root()));
        }
    }

    private PayerPage pageOf(PaymentQueries.Found found, Context http, boolean returned) {
        Order order = found.story().order();
        PaymentView payment = core.paymentQueries().view(found.story(), found.payment());
        Language language = Language.chosenIn(http)
                .or(() -> Language.of(payment.locale()))
                .orElseGet(() -> Language.acceptedBy(http));
        Merchants merchants = core.context().merchants().get();
        Instant now = core.context().now();
        Stage stage = Stage.of(order, order.payment(payment.id()), returned, now);
        // The decline may be of an earlier attempt, and a payer who has just paid must not be told to try again.
        boolean stale = stage == Stage.DECLINED && returned && returns.isAsking(order.payment(payment.id()));
        return new PayerPage(
                stale ? Stage.CONFIRMING : stage,
                payment,
                order.merchant(),
                merchants.merchant(order.merchant()).map(Merchant::zone).orElse(ZoneOffset.UTC),
                new Words("payer", language),
                returned,
                now,
                SimulatedGateway.of(merchants, order.merchant(), payment.provider())
                        .map(any -> new SimulatorUrls(
                                        core.context().urls().base(), order.merchant(), payment.provider())
                                .kiosk())
                        .orElse(null));
    }

    private String root() {
        return core.context().urls().root();
    }
}
