package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.notices.Notices;
import dev.wasl.core.notices.StoredNotice;
import dev.wasl.core.payments.NewPayment;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import dev.wasl.server.web.Streaming;
import java.time.Duration;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public record PaymentRoutes(Core core, Supplier<Deployment> deployment, CheckoutWaits waits) {
    private static final Pattern WAIT = Pattern.compile("(?i)(?:^|[,;\\s])wait\\s*=\\s*\"?(\\d{1,9})");
    private static final int MAX_WAIT_SECONDS = 30;

    record Nothing() {}

    record NoticePage(
            Iterator<Notices.NoticeView> data, @Nullable String next) {}

    record NewRefund(@Nullable Long amount, @Nullable String reason) {}

    record NewDispute(
            @Nullable String reference,
            @Nullable Long amount,
            @Nullable String status) {}

    public void addTo(Api api) {
        api.post("/payments", this::create);
        api.get("/payments", this::list);
        api.get(
                "/payments/{id}",
                call -> core.paymentQueries().payment(call.merchantId(), new PaymentId(call.path("id"))));
        api.post(
                "/payments/{id}/cancel",
                call -> call.answer(
                        200,
                        core.payments()
                                .cancel(
                                        call.merchantId(),
                                        new PaymentId(call.path("id")),
                                        call.posted(Nothing.class).caller())));
        api.post("/payments/{id}/refunds", this::refund);
        api.get(
                "/refunds/{id}",
                call -> core.paymentQueries().refund(call.merchantId(), new OperationId(call.path("id"))));
        api.post("/payments/{id}/disputes", this::dispute);
        api.download("/payments/{id}/notices", this::notices);
    }

    private void create(ApiRequest call) {
        ApiRequest.Posted<NewPayment> posted = call.posted(NewPayment.class);
        if (deployment.get().isMissing(requireNonNullElse(posted.body().provider(), ""), call.merchantId())) {
            throw Deployment.heldBack("this account");
        }
        CompletableFuture<Supplier<Payments.Created>> created =
                core.payments().create(call.merchant(), posted.body(), posted.caller());
        Matcher wait = WAIT.matcher(requireNonNullElse(call.http().header("Prefer"), ""));
        if (wait.find()) {
            Duration timeout = Duration.ofSeconds(Math.min(Integer.parseInt(wait.group(1)), MAX_WAIT_SECONDS));
            call.replies()
                    .eventually(
                            call.http(),
                            waits.afterCreation(call.merchantId(), created, timeout),
                            payment -> Replies.json(call.http(), 202, payment));
        } else {
            call.answer(202, created);
        }
    }

    private StreamedPage<PaymentView> list(ApiRequest call) {
        QueryParameters query = call.query("order", "status", "transaction_id", "from", "to", "limit", "after");
        PaymentQueries.Filter filter = new PaymentQueries.Filter(
                query.text("order"),
                query.choice("status", Payment.Status.class),
                query.text("transaction_id"),
                query.time("from"),
                query.time("to"));
        return core.paymentQueries().list(call.merchantId(), filter, query.page());
    }

    private void refund(ApiRequest call) {
        ApiRequest.Posted<NewRefund> posted = call.posted(NewRefund.class);
        if (posted.caller().idempotency() == null) {
            throw new Problem(
                    400,
                    "idempotency_key_required",
                    "a refund needs an Idempotency-Key header, so that a retry cannot pay twice");
        }
        call.answer(
                202,
                core.payments()
                        .refund(
                                call.merchantId(),
                                new PaymentId(call.path("id")),
                                posted.body().amount(),
                                posted.body().reason(),
                                posted.caller()));
    }

    private void dispute(ApiRequest call) {
        ApiRequest.Posted<NewDispute> posted = call.posted(NewDispute.class);
        NewDispute dispute = posted.body();
        call.answer(
                200,
                core.payments()
                        .dispute(
                                call.merchantId(),
                                new PaymentId(call.path("id")),
                                dispute.reference(),
                                dispute.amount(),
                                dispute.status(),
                                posted.caller()));
    }

    private void notices(ApiRequest call) {
        QueryParameters query = call.query("source", "limit", "after");
        RawNotice.Source source =
                requireNonNullElse(query.choice("source", RawNotice.Source.class), RawNotice.Source.NOTICE);
        core.orderReader().ofPayment(call.merchantId(), new PaymentId(call.path("id")));
        Notices notices = new Notices(core.database(), call.merchantId(), call.path("id"), Set.of(source));
        Page<StoredNotice> page = notices.page(query.page());
        Streaming.send(
                call.http().contentType("application/json"),
                out -> Codec.show(new NoticePage(notices.views(page.data()), page.next()), out));
    }
}
