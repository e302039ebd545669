package dev.wasl.server.api;

import static dev.wasl.server.api.Access.PARTNER;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.wasl.core.deliveries.Deliveries;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.deployment.CredentialCheck;
import dev.wasl.server.onboarding.AccountView;
import dev.wasl.server.onboarding.EndpointView;
import dev.wasl.server.onboarding.KeyView;
import dev.wasl.server.onboarding.MerchantAccounts;
import dev.wasl.server.onboarding.MerchantEndpoints;
import dev.wasl.server.onboarding.MerchantKeys;
import dev.wasl.server.onboarding.MerchantProfiles;
import dev.wasl.server.onboarding.MerchantSettings;
import dev.wasl.server.onboarding.MerchantView;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A partner's merchants. The records describe and check the bodies; the settings themselves pass on as they were sent. */
@Route.Tag("Merchants")
public record MerchantRoutes(
        MerchantProfiles profiles, MerchantAccounts accounts, MerchantKeys keys, MerchantEndpoints endpoints) {
    private static final String LOGO = "A `data:` URL of a PNG, JPEG, WebP or SVG image of at most 32 KiB.";

    public MerchantRoutes(MerchantSettings settings) {
        this(settings.profiles(), settings.accounts(), settings.keys(), settings.endpoints());
    }

    record NewMerchant(
            @Schema(description = "Up to 64 letters, digits, `-` and `_`. No other merchant of this host may have it.")
            String id,

            @Schema(allowableValues = {"test", "live"}) String mode,
            @Nullable String name,
            @Nullable String timezone,
            @Nullable Boolean suspended,
            @Nullable String surplus,
            @Nullable String reconcile,
            @Nullable List<String> returnSchemes,
            @Nullable Map<String, String> alerts,
            @Nullable String color,
            @Schema(description = LOGO) @Nullable String logo,
            @Nullable Map<String, Object> ways) {}

    @Schema(description = "A field that is left out stays as it is, and a null restores its default.")
    record MerchantPatch(
            @Schema(description = "It cannot change.") @Nullable
            String mode,

            @Nullable String name,
            @Nullable String timezone,
            @Nullable Boolean suspended,
            @Nullable String surplus,
            @Nullable String reconcile,
            @Nullable List<String> returnSchemes,
            @Nullable Map<String, String> alerts,
            @Nullable String color,
            @Schema(description = LOGO) @Nullable String logo,
            @Nullable Map<String, Object> ways) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    @Schema(
            description =
                    "A provider's keys in the configuration file, with its plugin's own. `[secret]` keeps a saved secret.")
    record NewAccount(
            @Schema(description = "The account's name by default.") @Nullable
            String plugin,

            @Nullable String displayName,
            @Nullable Boolean simulate) {}

    record NewKey(
            @Schema(description = "Any of `read`, `pay`, `refund` and `admin`.")
            List<String> scopes,

            @Nullable String name) {}

    record NewEndpoint(String url, @Nullable List<String> events) {}

    record EndpointPatch(
            @Nullable String url,

            @Schema(description = "Empty for all but `payment.created`.") @Nullable
            List<String> events) {}

    record Deletion(String id, boolean deleted) {}

    @Route(value = "POST /merchants", summary = "Create a merchant", status = 201, access = PARTNER)
    MerchantView createMerchant(ApiRequest request, NewMerchant merchant) {
        Map<String, Object> fields = request.bodyFields();
        fields.remove("id");
        return profiles.create(request.partner().id(), merchant.id(), fields, author(request));
    }

    @Route(value = "GET /merchants", summary = "List your merchants, by id", access = PARTNER)
    Page<MerchantView> listMerchants(ApiRequest request, Page.Request page) {
        return profiles.list(request.partner().id(), page);
    }

    @Route(value = "GET /merchants/{id}", summary = "Get a merchant", access = PARTNER)
    MerchantView getMerchant(ApiRequest request) {
        return profiles.get(merchant(request));
    }

    @Route(value = "PATCH /merchants/{id}", summary = "Change or suspend a merchant", access = PARTNER)
    MerchantView changeMerchant(ApiRequest request, MerchantPatch unused) {
        return profiles.patch(merchant(request), request.bodyFields(), author(request));
    }

    @Route(value = "GET /merchants/{id}/providers", summary = "List a merchant's gateway accounts", access = PARTNER)
    Page<AccountView> listAccounts(ApiRequest request, Page.Request page) {
        return page.pageOfAll(accounts.list(merchant(request)), AccountView::id);
    }

    @Route(value = "GET /merchants/{id}/providers/{name}", summary = "Get a gateway account", access = PARTNER)
    AccountView getAccount(ApiRequest request) {
        return accounts.get(merchant(request), request.path("name"));
    }

    @Route(
            value = "PUT /merchants/{id}/providers/{name}",
            summary = "Add or replace a gateway account",
            access = PARTNER)
    AccountView putAccount(ApiRequest request, NewAccount unused) {
        return accounts.put(merchant(request), request.path("name"), request.bodyFields(), author(request));
    }

    @Route(value = "DELETE /merchants/{id}/providers/{name}", summary = "Remove a gateway account", access = PARTNER)
    Deletion deleteAccount(ApiRequest request) {
        accounts.remove(merchant(request), request.path("name"), author(request));
        return new Deletion(request.path("name"), true);
    }

    @Route(
            value = "POST /merchants/{id}/providers/{name}/check",
            summary = "Try an account's credentials at its gateway",
            access = PARTNER)
    Route.Response<CredentialCheck> checkAccount(ApiRequest request) {
        return request.eventually(accounts.check(merchant(request), request.path("name")));
    }

    @Route(value = "POST /merchants/{id}/keys", summary = "Make an API key", status = 201, access = PARTNER)
    KeyView createKey(ApiRequest request, NewKey key) {
        return keys.add(merchant(request), key.scopes(), key.name(), author(request));
    }

    @Route(value = "GET /merchants/{id}/keys", summary = "List a merchant's API keys", access = PARTNER)
    Page<KeyView> listKeys(ApiRequest request, Page.Request page) {
        return page.pageOfAll(keys.list(merchant(request)), KeyView::id);
    }

    @Route(value = "DELETE /merchants/{id}/keys/{key}", summary = "Revoke an API key", access = PARTNER)
    Deletion deleteKey(ApiRequest request) {
        keys.remove(merchant(request), request.path("key"), author(request));
        return new Deletion(request.path("key"), true);
    }

    @Route(value = "POST /merchants/{id}/endpoints", summary = "Add an endpoint", status = 201, access = PARTNER)
    EndpointView createEndpoint(ApiRequest request, NewEndpoint endpoint) {
        return endpoints.add(
                merchant(request), endpoint.url(), requireNonNullElse(endpoint.events(), List.of()), author(request));
    }

    @Route(value = "GET /merchants/{id}/endpoints", summary = "List a merchant's endpoints", access = PARTNER)
    Page<EndpointView> listEndpoints(ApiRequest request, Page.Request page) {
        return page.pageOfAll(endpoints.list(merchant(request)), EndpointView::id);
    }

    @Route(value = "GET /merchants/{id}/endpoints/{endpoint}", summary = "Get an endpoint", access = PARTNER)
    EndpointView getEndpoint(ApiRequest request) {
        return endpoints.get(merchant(request), request.path("endpoint"));
    }

    @Route(
            value = "PATCH /merchants/{id}/endpoints/{endpoint}",
            summary = "Change an endpoint's URL or events",
            access = PARTNER)
    EndpointView changeEndpoint(ApiRequest request, EndpointPatch patch) {
        return endpoints.change(
                merchant(request), request.path("endpoint"), patch.url(), patch.events(), author(request));
    }

    @Route(
            value = "POST /merchants/{id}/endpoints/{endpoint}/rotate",
            summary = "Give an endpoint a new secret; the old one signs for a day more",
            access = PARTNER)
    EndpointView rotateEndpoint(ApiRequest request) {
        return endpoints.rotate(merchant(request), request.path("endpoint"), author(request));
    }

    @Route(
            value = "POST /merchants/{id}/endpoints/{endpoint}/test",
            summary = "Send an endpoint a test event",
            access = PARTNER)
    Route.Response<Deliveries.EndpointCheck> testEndpoint(ApiRequest request) {
        return request.eventually(endpoints.test(merchant(request), request.path("endpoint")));
    }

    @Route(value = "DELETE /merchants/{id}/endpoints/{endpoint}", summary = "Remove an endpoint", access = PARTNER)
    Deletion deleteEndpoint(ApiRequest request) {
        endpoints.remove(merchant(request), request.path("endpoint"), author(request));
        return new Deletion(request.path("endpoint"), true);
    }

    /** Another partner's merchant gets the same answer as none. */
    private String merchant(ApiRequest request) {
        String id = request.path("id");
        if (!profiles.belongsTo(id, request.partner().id())) {
            throw Rejection.notFound("merchant");
        }
        return id;
    }

    /** One path takes several methods, so the method is part of what an idempotency key stands for. */
    private static Author author(ApiRequest request) {
        Caller caller = request.caller();
        Caller.Idempotency key = caller.idempotency();
        return new Author(
                caller.actor(),
                request.http().ip(),
                key == null
                        ? null
                        : new Caller.Idempotency(request.http().method().name() + " " + key.key(), key.fingerprint()));
    }
}
