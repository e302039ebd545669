package dev.wasl.server.certify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.page.Pages;
import dev.wasl.server.payer.PayerRoutes;
import dev.wasl.server.webhook.Webhooks;
import dev.wasl.spi.call.Checkouts.Action;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** What the run serves in the host's place: the account's webhook URL, and the way to a checkout and back. */
final class StandIn<S> extends Handler.Wrapper {
    private final AccountSettings<S> account;
    private final Inbox<S> inbox;
    private final Clock clock;

    StandIn(AccountSettings<S> account, Inbox<S> inbox, Clock clock) {
        this.account = account;
        this.inbox = inbox;
        this.clock = clock;
    }

    static String page(PublicUrls urls, String reference) {
        return urls.base() + "/certify/" + reference;
    }

    /** Whatever is meant for the host gets 503, as it would from a proxy while the host is down. */
    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
        if (path.matches("/(certify|simulator|assets)/.*")) {
            return super.handle(request, response, callback);
        }
        Optional<String> reply = account.provider().sendsNotices()
                        && path.matches("/webhooks/(" + account.provider().id() + "|"
                                + account.configured().provider() + ")" + "(/.*)?")
                ? inbox.receive(Webhooks.noticeOf(request, clock.instant()))
                : Optional.empty();
        response.setStatus(reply.isPresent() ? HttpStatus.OK_200 : HttpStatus.SERVICE_UNAVAILABLE_503);
        response.getHeaders().put("Content-Type", "text/plain; charset=utf-8");
        Content.Sink.write(
                response,
                true,
                reply.orElse("wasl certify is running here, and this is not about its payments"),
                callback);
        return true;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/certify/{reference}", http -> with(http, this::launch));
        routes.get("/certify/{reference}/return", http -> with(http, this::returned));
        routes.post("/certify/{reference}/return", http -> with(http, this::returned));
    }

    private void with(Context http, BiConsumer<Context, TestPayment> handler) {
        inbox.payment(http.pathParam("reference"))
                .ifPresentOrElse(
                        payment -> handler.accept(http, payment),
                        () -> http.status(404).result("This link is from another run."));
    }

    private void launch(Context http, TestPayment payment) {
        Action action = payment.action().orElseThrow();
        if (action instanceof Action.FormPost || action instanceof Action.Widget) {
            action = account.provider()
                    .checkouts()
                    .orElseThrow()
                    .prepare(account.settings(), payment.request(), action, clock.instant());
        }
        // Some gateways check the domain that the payer comes from.
        http.header("Cache-Control", "no-store")
                .header("Referrer-Policy", "origin")
                .contentType("text/html; charset=utf-8")
                .result(LaunchPage.of(action, payment.request().returnUrl()).getBytes(UTF_8));
    }

    private void returned(Context http, TestPayment payment) {
        Map<String, String> parameters = PayerRoutes.parametersOf(http);
        try {
            account.provider().inquiries().ifPresent(inquiries -> payment.learn(inquiries.readReturn(parameters)));
        } catch (RuntimeException unreadable) {
            // The next inquiry goes without a hint, as a host's would.
        }
        Pages.protect(http).result("Go back to the terminal, where wasl certify goes on.");
    }
}
