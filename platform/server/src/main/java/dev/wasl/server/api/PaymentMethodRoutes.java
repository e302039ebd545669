package dev.wasl.server.api;

import static dev.wasl.server.api.Access.PAY;
import static dev.wasl.server.api.Access.READ;

import dev.wasl.core.cards.NewPaymentMethod;
import dev.wasl.core.cards.PaymentMethodView;
import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.deployment.Deployment;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saved cards. A payment charges one by naming it as its {@code payment_method}. */
@Route.Tag("Saved cards")
public record PaymentMethodRoutes(PaymentMethods methods, Supplier<Deployment> deployment) {
    record PaymentMethodFilter(
            @Schema(description = "Your id for the customer.") @Nullable
            String customer,

            @Nullable Sort sort) {}

    @Route(value = "POST /payment_methods", access = PAY, summary = "Import a gateway's token for a card", status = 201)
    PaymentMethodView importPaymentMethod(ApiRequest request, NewPaymentMethod method) {
        if (deployment.get().isMissing(method.provider(), request.merchantId())) {
            throw Deployment.heldBack("this account");
        }
        return methods.importToken(request.merchant(), method);
    }

    @Route(value = "GET /payment_methods", access = READ, summary = "List saved cards")
    Page<PaymentMethodView> listPaymentMethods(
            ApiRequest request, @Query PaymentMethodFilter filter, Page.Request page) {
        return methods.list(request.merchantId(), filter.customer(), filter.sort(), page);
    }

    @Route(value = "GET /payment_methods/{id}", access = READ, summary = "Get a saved card")
    PaymentMethodView getPaymentMethod(ApiRequest request) {
        return methods.get(request.merchantId(), request.path("id"));
    }

    @Route(
            value = "DELETE /payment_methods/{id}",
            access = PAY,
            summary = "Remove a saved card, at its gateway too where that can be done")
    PaymentMethodView removePaymentMethod(ApiRequest request) {
        return methods.remove(request.merchantId(), request.path("id"));
    }
}
