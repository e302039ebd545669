package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.READ;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.notices.Notices;
import dev.wasl.core.notices.PaymentNotices;
import dev.wasl.core.privacy.Erasures;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.api.Route.Query;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Raw notices, and their erasure for a data-protection request. Erasing twice does no harm. */
@Route.Tag("Payments")
public record PrivacyRoutes(PaymentNotices notices, Erasures erasures) {
    record NoticeFilter(@Schema(defaultValue = "notice") RawNotice.@Nullable Source source) {}

    @Schema(description = "Give at least one.")
    record CustomerContact(
            @Nullable String id,
            @Nullable String email,
            @Nullable String phone) {}

    @Route(value = "GET /payments/{id}/notices", access = READ, summary = "List what the gateway said about a payment")
    StreamedPage<Notices.NoticeView> listNotices(ApiRequest request, @Query NoticeFilter filter, Page.Request page) {
        RawNotice.Source source = requireNonNullElse(filter.source(), RawNotice.Source.NOTICE);
        return notices.list(request.merchantId(), request.paymentId(), source, page);
    }

    @Route(
            value = "POST /payments/{id}/erase",
            access = ADMIN,
            summary = "Erase a payment's customer details and notices")
    Erasures.Erased erasePayment(ApiRequest request) {
        return erasures.payment(request.merchantId(), request.paymentId(), request.caller());
    }

    @Route(
            value = "POST /orders/{order}/erase",
            access = ADMIN,
            tag = "Orders",
            summary = "Erase them for an order and all its payments")
    Erasures.Erased eraseOrder(ApiRequest request) {
        return erasures.order(request.merchantId(), request.orderName(), request.caller());
    }

    @Route(
            value = "POST /customers/erase",
            access = ADMIN,
            summary = "Erase them for every order and payment of a customer, and remove their saved cards")
    Erasures.Erased eraseCustomer(ApiRequest request, CustomerContact customer) {
        return erasures.customer(
                request.merchantId(), customer.id(), customer.email(), customer.phone(), request.caller());
    }
}
