package dev.wasl.server.console.settings;

import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.onboarding.EndpointView;
import dev.wasl.server.onboarding.MerchantEndpoints;
import dev.wasl.server.web.Replies;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Where a merchant's events go. */
public record EndpointPages(MerchantEndpoints endpoints, Replies replies) {
    private static final String ENDPOINTS = SettingsRouter.SETTINGS + "/endpoints";

    public void addTo(SettingsRouter router) {
        router.form("/endpoints", this::list, this::add);
        router.form("/endpoints/{id}", this::show, this::save);
        router.form("/endpoints/{id}/test", this::show, this::test);
        router.form("/endpoints/{id}/rotate", confirming("endpoint.rotate"), this::rotate);
        router.form("/endpoints/{id}/remove", confirming("endpoint.remove"), this::remove);
    }

    private void list(ConsoleRequest request) {
        request.render("settings/endpoints", "endpoints", endpoints.list(request.merchantId()));
    }

    private void add(ConsoleRequest request) {
        showSecret(
                request,
                endpoints.add(
                        request.merchantId(), url(request), events(request), SettingsRouter.once(request, "url")));
    }

    private void show(ConsoleRequest request) {
        show(request, Optional.empty());
    }

    private void show(ConsoleRequest request, Optional<Deliveries.EndpointCheck> check) {
        request.render(
                "settings/endpoint", "endpoint", endpoints.get(request.merchantId(), request.id()), "check", check);
    }

    private void save(ConsoleRequest request) {
        endpoints.change(
                request.merchantId(), request.id(), url(request), events(request), SettingsRouter.author(request));
        request.finish(ENDPOINTS + "/" + request.id(), Activity.Action.CHANGE_ENDPOINT);
    }

    private void test(ConsoleRequest request) {
        replies.eventually(
                request.http(),
                endpoints.test(request.merchantId(), request.id()),
                check -> show(request, Optional.of(check)));
    }

    private Consumer<ConsoleRequest> confirming(String key) {
        return request -> request.confirm(
                "settings",
                key,
                endpoints.get(request.merchantId(), request.id()).url(),
                ENDPOINTS + "/" + request.id());
    }

    private void rotate(ConsoleRequest request) {
        showSecret(request, endpoints.rotate(request.merchantId(), request.id(), SettingsRouter.once(request)));
    }

    private void remove(ConsoleRequest request) {
        endpoints.remove(request.merchantId(), request.id(), SettingsRouter.once(request));
        request.finish(ENDPOINTS, Activity.Action.REMOVE_ENDPOINT);
    }

    private static String url(ConsoleRequest request) {
        return TypedText.trimmed(request.text("url"));
    }

    /** None stands for the usual ones, so an empty choice must not pass for that. */
    private static List<String> events(ConsoleRequest request) {
        if (!request.text("which").equals("chosen")) {
            return List.of();
        } else if (request.ticked("events").isEmpty()) {
            throw new InvalidField("events", "must not be empty");
        }
        return request.ticked("events");
    }

    private static void showSecret(ConsoleRequest request, EndpointView endpoint) {
        SettingsRouter.showOnce(request, "endpoint.secret", endpoint.secret(), ENDPOINTS + "/" + endpoint.id());
    }
}
