package dev.wasl.server.onboarding;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.Change;
import dev.wasl.core.onboarding.MerchantChanges;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.onboarding.StoredMerchant.Endpoint;
import dev.wasl.core.operators.Activity.Action;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.config.StarterConfig;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a stored merchant's events go. */
public record MerchantEndpoints(MerchantEditor editor, Probes probes, Environment environment) {
    private static final Items<Endpoint> ENDPOINTS = new Items<>("endpoint", Endpoint::id, 10);

    /** How long a rotated secret still signs beside the new one, while the merchant's app is given that. */
    private static final Duration SECRET_OVERLAP = Duration.ofDays(1);

    public List<EndpointView> list(String id) {
        return editor.findReadable(id).endpoints().stream()
                .map(endpoint -> EndpointView.of(endpoint, null))
                .toList();
    }

    public EndpointView get(String id, String endpoint) {
        return EndpointView.of(ENDPOINTS.find(editor.findReadable(id).endpoints(), endpoint), null);
    }

    /** With no events, it gets the usual ones. */
    public EndpointView add(String id, String url, List<String> events, Author by) {
        String secret = StarterConfig.newEndpointSecret();
        return save(
                id,
                Action.ADD_ENDPOINT,
                secret,
                by,
                before -> new Endpoint(
                        environment.ids().next("ep"),
                        editor.allowedUrl("url", url),
                        events,
                        List.of(secret),
                        null,
                        environment.now()));
    }

    /** A null leaves that as it is. */
    public EndpointView change(
            String id, String endpoint, @Nullable String url, @Nullable List<String> events, Author by) {
        return save(id, Action.CHANGE_ENDPOINT, null, by, before -> {
            Endpoint old = ENDPOINTS.find(before.endpoints(), endpoint);
            return new Endpoint(
                    old.id(),
                    url == null ? old.url() : editor.allowedUrl("url", url),
                    requireNonNullElse(events, old.events()),
                    old.secrets(),
                    old.overlapEnds(),
                    old.createdAt());
        });
    }

    public EndpointView rotate(String id, String endpoint, Author by) {
        String secret = StarterConfig.newEndpointSecret();
        return save(id, Action.ROTATE_ENDPOINT, secret, by, before -> {
            Endpoint old = ENDPOINTS.find(before.endpoints(), endpoint);
            Instant now = environment.now();
            // After a rotation whose answer was lost, the app still has the secret from before it.
            boolean overlapping = old.overlapEnds() != null && now.isBefore(old.overlapEnds());
            List<String> secrets = Stream.concat(
                            Stream.of(secret), old.secrets().stream().limit(overlapping ? 3 : 1))
                    .toList();
            return new Endpoint(old.id(), old.url(), old.events(), secrets, now.plus(SECRET_OVERLAP), old.createdAt());
        });
    }

    private EndpointView save(
            String id, Action action, @Nullable String secret, Author by, Function<StoredMerchant, Endpoint> edit) {
        MerchantChanges.Saved saved = editor.edit(id, "endpoints", by, before -> {
            Endpoint endpoint = edit.apply(before);
            return new Change(
                    before.withEndpoints(ENDPOINTS.put(before.endpoints(), endpoint)),
                    action,
                    endpoint.id(),
                    describe(endpoint));
        });
        return EndpointView.of(
                ENDPOINTS.find(editor.findReadable(id).endpoints(), saved.subject()), saved.repeat() ? null : secret);
    }

    public void remove(String id, String endpoint, Author by) {
        editor.edit(
                id,
                "endpoints",
                by,
                before -> new Change(
                        before.withEndpoints(ENDPOINTS.without(before.endpoints(), endpoint)),
                        Action.REMOVE_ENDPOINT,
                        endpoint,
                        describe(ENDPOINTS.find(before.endpoints(), endpoint))));
    }

    public CompletableFuture<Deliveries.EndpointCheck> test(String id, String endpoint) {
        editor.findReadable(id);
        editor.refresh();
        Merchant merchant =
                environment.merchants().get().merchant(id).orElseThrow(() -> Rejection.notFound("merchant"));
        return probes.check(
                merchant,
                merchant.endpoints().stream()
                        .filter(each -> each.id().equals(endpoint))
                        .findFirst()
                        .orElseThrow(() -> Rejection.notFound("endpoint")));
    }

    /** Never the whole URL, which may hold a credential. */
    private static String describe(Endpoint endpoint) {
        return String.valueOf(URI.create(endpoint.url()).getHost());
    }
}
