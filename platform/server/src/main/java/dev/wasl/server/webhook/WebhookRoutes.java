package dev.wasl.server.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.notice.Intake;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.request.Repeats;
import dev.wasl.core.text.Names;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Notice;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** 200 means committed. Any other answer means that the gateway should send it again, or that it was not genuine. */
public record WebhookRoutes(Core core, Supplier<Deployment> deployment, Replies replies, Repeats repeats) {

    public void addTo(RoutesConfig routes) {
        for (String path : List.of("/webhooks/{provider}", "/webhooks/{provider}/{merchant}")) {
            routes.post(path, this::receive);
            routes.get(path, this::receive);
        }
    }

    private void receive(Context http) {
        Map<String, String> path = http.pathParamMap();
        String provider = requireNonNull(path.get("provider"));
        List<GatewayAccount<?>> accounts = accountsFor(provider, path.get("merchant"));
        Notice notice = new Notice(
                http.headerMap(),
                requireNonNullElse(http.queryString(), ""),
                Bodies.read(http, Bodies.LARGEST),
                core.context().now());
        CompletableFuture<Intake.Taken> taken;
        try {
            taken = core.intake().receive(accounts, notice, repeats);
        } catch (Malformed e) {
            core.meters().notice(provider, "unverified");
            throw new Problem(401, "unauthorized", "the notice is not verified: " + e.getMessage());
        }
        replies.soon(http, taken, done -> {
            core.meters().notice(provider, Names.of(done.stored()));
            if (done.reply() == null) {
                Replies.json(http, 200, Map.of("result", done.stored()));
            } else {
                http.contentType("text/plain; charset=utf-8").result(done.reply());
            }
        });
    }

    private List<GatewayAccount<?>> accountsFor(String provider, @Nullable String merchant) {
        Deployment current = deployment.get();
        current.requirePlugin(provider, merchant);
        List<GatewayAccount<?>> accounts = merchant == null
                ? current.merchants().accountsOf(provider)
                : current.merchants().merchant(merchant).stream()
                        .<GatewayAccount<?>>flatMap(
                                one -> Stream.ofNullable(one.accounts().get(provider)))
                        .toList();
        if (accounts.isEmpty()) {
            throw Refusal.notFound("account");
        }
        return accounts;
    }
}
