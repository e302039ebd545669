package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.PAY;
import static dev.wasl.server.api.Access.READ;
import static dev.wasl.server.api.Access.REFUND;
import static dev.wasl.server.api.Route.Option.KEY_REQUIRED;
import static dev.wasl.server.api.Route.Option.WAITS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.payments.NewPayment;
import dev.wasl.core.payments.PaymentProceeds;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.payments.RefundView;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.spi.notice.Fact;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Route.Tag("Payments")
public record PaymentRoutes(
        Payments payments,
        PaymentQueries queries,
        PaymentProceeds proceeds,
        Supplier<Deployment> deployment,
        CheckoutWaits waits) {
    private static final Pattern WAIT = Pattern.compile("(?i)(?:^|[,;\\s])wait\\s*=\\s*\"?(\\d{1,9})");
    private static final int MAX_WAIT_SECONDS = 30;

    record NewRefund(
            @Amount @Nullable Long amount,
            @Schema(maxLength = 500) @Nullable String reason) {}

    record NewCapture(@Amount @Nullable Long amount) {}

    record NewDispute(
            @Schema(maxLength = 200) String reference,
            @Amount Long amount,

            @Schema(implementation = Fact.DisputeStatus.class)
            String status) {}

    @Route(value = "POST /payments", access = PAY, summary = "Create a payment", status = 202, options = WAITS)
    Response<Payments.Created> createPayment(ApiRequest request, NewPayment payment) {
        if (payment.provider() != null && deployment.get().isMissing(payment.provider(), request.merchantId())) {
            throw Deployment.heldBack("this account");
        }
        CompletableFuture<Supplier<Payments.Created>> created =
                payments.create(request.merchant(), payment, request.caller());
        Matcher wait = WAIT.matcher(requireNonNullElse(request.http().header("Prefer"), ""));
        if (!wait.find()) {
            return request.onCommit(created);
        }
        Duration timeout = Duration.ofSeconds(Math.min(Integer.parseInt(wait.group(1)), MAX_WAIT_SECONDS));
        return request.eventually(waits.afterCreation(request.merchantId(), created, timeout));
    }

    @Route(value = "GET /payments", access = READ, summary = "List payments; `to` is exclusive")
    StreamedPage<PaymentProceeds.Proceeds> listPayments(
            ApiRequest request, @Query PaymentQueries.Filter filter, Page.Request page) {
        return proceeds.of(request.merchantId(), queries.list(request.merchantId(), filter, page));
    }

    @Route(value = "GET /payments/{id}", access = READ, summary = "Get a payment")
    PaymentProceeds.Proceeds getPayment(ApiRequest request) {
        return proceeds.of(request.merchantId(), queries.payment(request.merchantId(), request.paymentId()));
    }

    @Route(
            value = "POST /payments/{id}/cancel",
            access = PAY,
            summary = "Cancel a payment that is not paid, and release its hold")
    Response<PaymentView> cancelPayment(ApiRequest request) {
        return request.onCommit(payments.cancel(request.merchantId(), request.paymentId(), request.caller()));
    }

    @Route(
            value = "POST /payments/{id}/capture",
            summary = "Capture a hold; by default, all of it",
            access = PAY,
            status = 202,
            options = KEY_REQUIRED)
    Response<PaymentView> capturePayment(ApiRequest request, NewCapture capture) {
        return request.onCommit(
                payments.capture(request.merchantId(), request.paymentId(), capture.amount(), request.caller()));
    }

    @Route(
            value = "POST /payments/{id}/refunds",
            access = REFUND,
            tag = "Refunds",
            summary = "Refund a payment; by default, all that remains",
            status = 202,
            options = KEY_REQUIRED)
    Response<RefundView> createRefund(ApiRequest request, NewRefund refund) {
        return request.onCommit(payments.refund(
                request.merchantId(), request.paymentId(), refund.amount(), refund.reason(), request.caller()));
    }

    @Route(value = "GET /refunds", access = READ, tag = "Refunds", summary = "List refunds")
    StreamedPage<RefundView> listRefunds(
            ApiRequest request, @Query PaymentQueries.RefundFilter filter, Page.Request page) {
        return queries.refunds(request.merchantId(), filter, page);
    }

    @Route(value = "GET /refunds/{id}", access = READ, tag = "Refunds", summary = "Get a refund")
    RefundView getRefund(ApiRequest request) {
        return queries.refund(request.merchantId(), request.operationId());
    }

    @Route(value = "POST /payments/{id}/disputes", access = ADMIN, summary = "Record a chargeback that has no notice")
    Response<PaymentView> recordDispute(ApiRequest request, NewDispute dispute) {
        return request.onCommit(payments.dispute(
                request.merchantId(),
                request.paymentId(),
                dispute.reference(),
                dispute.amount(),
                dispute.status(),
                request.caller()));
    }
}
