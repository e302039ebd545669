package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.Core;
import dev.wasl.core.notice.Notices;
import dev.wasl.core.notice.StoredNotice;
import dev.wasl.core.order.Payment;
import dev.wasl.core.payment.NewPayment;
import dev.wasl.core.payment.PaymentQueries;
import dev.wasl.core.payment.Payments;
import dev.wasl.core.request.Answer;
import dev.wasl.core.request.Page;
import dev.wasl.core.request.StreamedPage;
import dev.wasl.core.text.Codec;
import dev.wasl.core.view.PaymentView;
import dev.wasl.core.write.Evidence;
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
    private static final int LONGEST_WAIT_SECONDS = 30;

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
        api.get("/payments/{id}", call -> core.paymentQueries().payment(call.merchantId(), call.path("id")));
        api.post(
                "/payments/{id}/cancel",
                call -> call.answer(
                        200,
                        core.payments()
                                .cancel(
                                        call.merchantId(),
                                        call.path("id"),
                                        call.posted(Nothing.class).caller())));
        api.post("/payments/{id}/refunds", this::refund);
        api.get("/refunds/{id}", call -> core.paymentQueries().refund(call.merchantId(), call.path("id")));
        api.post("/payments/{id}/disputes", this::dispute);
        api.download("/payments/{id}/notices", this::notices);
    }

    private void create(Call call) {
        Call.Posted<NewPayment> posted = call.posted(NewPayment.class);
        if (deployment.get().isMissing(requireNonNullElse(posted.body().provider(), ""), call.merchantId())) {
            throw Deployment.heldBack("this account");
        }
        CompletableFuture<Answer<Payments.Created>> created =
                core.payments().create(call.merchant(), posted.body(), posted.caller());
        Matcher wait = WAIT.matcher(requireNonNullElse(call.http().header("Prefer"), ""));
        if (wait.find()) {
            Duration patience = Duration.ofSeconds(Math.min(Integer.parseInt(wait.group(1)), LONGEST_WAIT_SECONDS));
            call.replies()
                    .eventually(
                            call.http(),
                            waits.afterCreation(call.merchantId(), created, patience),
                            payment -> Replies.json(call.http(), 202, payment));
        } else {
            call.answer(202, created);
        }
    }

    private StreamedPage<PaymentView> list(Call call) {
        Query query = call.query("order", "status", "transaction_id", "from", "to", "limit", "after");
        PaymentQueries.Filter filter = new PaymentQueries.Filter(
                query.text("order"),
                query.choice("status", Payment.Status.class),
                query.text("transaction_id"),
                query.time("from"),
                query.time("to"));
        return core.paymentQueries().list(call.merchantId(), filter, query.page());
    }

    private void refund(Call call) {
        Call.Posted<NewRefund> posted = call.posted(NewRefund.class);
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
                                call.path("id"),
                                posted.body().amount(),
                                posted.body().reason(),
                                posted.caller()));
    }

    private void dispute(Call call) {
        Call.Posted<NewDispute> posted = call.posted(NewDispute.class);
        NewDispute dispute = posted.body();
        call.answer(
                200,
                core.payments()
                        .dispute(
                                call.merchantId(),
                                call.path("id"),
                                dispute.reference(),
                                dispute.amount(),
                                dispute.status(),
                                posted.caller()));
    }

    private void notices(Call call) {
        Query query = call.query("source", "limit", "after");
        Evidence.Source source =
                requireNonNullElse(query.choice("source", Evidence.Source.class), Evidence.Source.NOTICE);
        core.stories().ofPayment(call.merchantId(), call.path("id"));
        Notices notices = new Notices(core.database(), call.merchantId(), call.path("id"), Set.of(source));
        Page<StoredNotice> page = notices.page(query.page());
        Streaming.send(
                call.http().contentType("application/json"),
                out -> Codec.show(new NoticePage(notices.views(page.data()), page.next()), out));
    }
}
