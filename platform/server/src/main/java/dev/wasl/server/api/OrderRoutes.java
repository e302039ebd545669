package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.PAY;
import static dev.wasl.server.api.Access.READ;

import dev.wasl.core.payments.NewOrder;
import dev.wasl.core.payments.OrderView;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.payments.OutsidePayments;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.deployment.Deployment;
import java.util.function.Supplier;

@Route.Tag("Orders")
public record OrderRoutes(Orders orders, OutsidePayments outsidePayments, Supplier<Deployment> deployment) {
    @Route(
            value = "POST /orders",
            access = PAY,
            summary = "Open an order, for the payer to choose how to pay",
            status = 201)
    Response<Orders.Created> createOrder(ApiRequest request, NewOrder order) {
        if (order.providers() != null
                && order.providers().stream()
                        .anyMatch(provider ->
                                provider != null && deployment.get().isMissing(provider, request.merchantId()))) {
            throw Deployment.heldBack("one of these accounts");
        }
        return request.onCommit(orders.create(request.merchant(), order, request.caller()));
    }

    @Route(value = "GET /orders", access = READ, summary = "List orders")
    StreamedPage<OrderView> listOrders(ApiRequest request, @Query Orders.Filter filter, Page.Request page) {
        return orders.list(request.merchantId(), filter, page);
    }

    @Route(value = "GET /orders/{order}", access = READ, summary = "Get an order by its percent-encoded name")
    OrderView getOrder(ApiRequest request) {
        return orders.get(request.merchantId(), request.orderName());
    }

    @Route(value = "POST /orders/{order}/cancel", access = PAY, summary = "Cancel an unpaid order and all its payments")
    Response<OrderView> cancelOrder(ApiRequest request) {
        return request.onCommit(orders.cancel(request.merchantId(), request.orderName(), request.caller()));
    }

    @Route(
            value = "POST /orders/{order}/mark_paid",
            summary = "Record that an order was paid outside any gateway, and cancel its other payments",
            access = ADMIN,
            status = 201)
    Response<PaymentView> markOrderPaid(ApiRequest request, OutsidePayments.NewOutsidePayment payment) {
        return request.onCommit(
                outsidePayments.markPaid(request.merchant(), request.orderName(), payment, request.caller()));
    }
}
