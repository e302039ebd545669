package dev.wasl.server.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.notices.NoticeReceiver;
import dev.wasl.core.store.Meters;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.BufferedResponse;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Problems;
import dev.wasl.server.web.RequestMetrics;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Notice;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * 200 means committed. Any other answer means that the gateway should send it again, or that it was not genuine.
 *
 * <p>It stands in Jetty's own chain, ahead of Javalin, where a request needs no servlet and no thread while it waits.
 */
public final class Webhooks extends Handler.Wrapper {
    private static final Pattern PATH = Pattern.compile("/webhooks/([^/]+)(?:/([^/]+))?/?");

    private final NoticeReceiver noticeReceiver;
    private final Meters meters;
    private final Environment environment;
    private final Supplier<Deployment> deployment;
    private final ResponseCache responseCache;
    private final RequestMetrics metrics;

    public Webhooks(
            NoticeReceiver noticeReceiver,
            Meters meters,
            Environment environment,
            Supplier<Deployment> deployment,
            ResponseCache responseCache,
            RequestMetrics metrics) {
        this.noticeReceiver = noticeReceiver;
        this.meters = meters;
        this.environment = environment;
        this.deployment = deployment;
        this.responseCache = responseCache;
        this.metrics = metrics;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The last stage sends the response.
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        Matcher path = PATH.matcher(requireNonNullElse(request.getHttpURI().getDecodedPath(), ""));
        if (!path.matches()) {
            return super.handle(request, response, callback);
        }
        long began = System.nanoTime();
        String merchant = path.group(2);
        String route = merchant == null ? "/webhooks/{provider}" : "/webhooks/{provider}/{merchant}";
        CompletableFuture<BufferedResponse> reply;
        try {
            reply = reply(request, requireNonNull(path.group(1)), merchant);
        } catch (Throwable e) {
            reply = CompletableFuture.failedFuture(e);
        }
        reply.exceptionally(failure -> BufferedResponse.of(Problems.ofNotice(failure, route)))
                .thenAccept(ready -> {
                    metrics.record(request.getMethod(), route, ready.status(), System.nanoTime() - began);
                    ready.send(response, callback);
                })
                .exceptionally(unsent -> {
                    callback.failed(unsent);
                    return null;
                });
        return true;
    }

    private CompletableFuture<BufferedResponse> reply(Request request, String provider, @Nullable String merchant) {
        return switch (request.getMethod()) {
            case "POST", "GET" -> receive(request, provider, merchant);
            case "HEAD" -> CompletableFuture.completedFuture(BufferedResponse.text(""));
            default -> throw new Problem(405, "method_not_allowed", "a notice comes by POST or GET");
        };
    }

    private CompletableFuture<BufferedResponse> receive(Request request, String provider, @Nullable String merchant) {
        Deployment current = deployment.get();
        List<GatewayAccount<?>> accounts = accountsFor(current, provider, merchant);
        boolean someMissing = current.isMissingAtWebhook(provider, merchant);
        if (accounts.isEmpty()) {
            throw someMissing ? Deployment.heldBack("this account") : Rejection.notFound("account");
        }
        GatewayAccount<?> any = accounts.get(0);
        if (!any.provider().sendsNotices()) {
            throw Rejection.notFound("webhook");
        }
        Notice notice = noticeOf(request, environment.now());
        if (!any.hasVerifier()) {
            return store(any.pluginId(), accounts, someMissing, notice);
        }
        // A verifier may call the gateway, and no request thread waits for one.
        return CompletableFuture.completedFuture(notice)
                .thenComposeAsync(
                        same -> store(any.pluginId(), accounts, someMissing, same),
                        any.guard().verifications());
    }

    private CompletableFuture<BufferedResponse> store(
            String provider, List<GatewayAccount<?>> accounts, boolean someMissing, Notice notice) {
        try {
            return noticeReceiver
                    .receive(accounts, someMissing, notice, responseCache)
                    .thenApply(done -> {
                        meters.notice(provider, EnumNames.of(done.stored()));
                        return done.reply() == null
                                ? BufferedResponse.json(Map.of("result", done.stored()))
                                : BufferedResponse.text(done.reply());
                    });
        } catch (Malformed e) {
            meters.notice(provider, "unverified");
            throw new Problem(401, "unauthorized", "the notice is not verified: " + e.getMessage());
        }
    }

    public static Notice noticeOf(Request request, Instant receivedAt) {
        Map<String, String> headers = new HashMap<>();
        for (HttpField header : request.getHeaders()) {
            headers.putIfAbsent(header.getLowerCaseName(), header.getValue());
        }
        return new Notice(
                headers, requireNonNullElse(request.getHttpURI().getQuery(), ""), Bodies.read(request), receivedAt);
    }

    /** The provider is a plugin's id. In a merchant's own URL it may also be the name of one account. */
    private static List<GatewayAccount<?>> accountsFor(Deployment current, String provider, @Nullable String merchant) {
        if (merchant == null) {
            return current.merchants().accountsOf(provider);
        }
        Map<String, GatewayAccount<?>> accounts =
                current.merchants().merchant(merchant).map(Merchant::accounts).orElse(Map.of());
        GatewayAccount<?> named = accounts.get(provider);
        return named != null && !named.pluginId().equals(provider)
                ? List.of(named)
                : accounts.values().stream()
                        .filter(account -> account.pluginId().equals(provider))
                        .sorted(GatewayAccount.BY_SENIORITY)
                        .toList();
    }
}
