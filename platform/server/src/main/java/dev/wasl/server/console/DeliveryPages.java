package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.deliveries.EventView;
import dev.wasl.core.deliveries.Replays;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.support.Codec;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.InvalidField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** A replay's jobs commit with the form's entry in the audit log, so sending the form twice replays once. */
public record DeliveryPages(DeliveryLog log, Replays replays, OrderReader orders, PublicUrls urls) {
    /** @param deliveredLater whether the attempt failed, and its event has been taken since */
    public record Row(DeliveryLog.Attempt attempt, Optional<Subject> subject, boolean deliveredLater) {}

    public void addTo(ConsoleRouter router) {
        router.page("/deliveries", this::list);
        router.form("/deliveries/replay", Role.ADMIN, request -> request.render("delivery/replay"), this::replaySince);
        router.page("/deliveries/{id}", this::show);
        router.action("/deliveries/{id}", Role.ADMIN, this::replay, this::show);
    }

    /** Never the whole URL, which may hold a credential. */
    public static String hostOf(ConsoleView view, String endpoint) {
        return view.merchant().endpoints().stream()
                .filter(each -> each.id().equals(endpoint))
                .map(each -> each.url().getHost()
                        + (each.url().getPort() < 0 ? "" : ":" + each.url().getPort()))
                .findFirst()
                .orElse(endpoint);
    }

    private void list(ConsoleRequest request) {
        boolean onlyFailed = request.text("show").equals("failed");
        request.render(
                "delivery/list",
                "onlyFailed",
                onlyFailed,
                "page",
                log.newest(request.merchantId(), onlyFailed, request.page()).map(this::row));
    }

    private Row row(DeliveryLog.Attempt attempt) {
        Optional<Subject> subject = Subject.find(() -> Optional.of(orders.load(attempt.merchant(), attempt.stream()))
                .filter(stored -> stored.order().spec().isPresent()
                        || !stored.order().payments().isEmpty())
                .map(stored -> Subject.of(
                        stored, stored.history().at(attempt.sequence()).event().payment())));
        return new Row(
                attempt,
                subject,
                !attempt.isDelivered()
                        && log.wasDeliveredAfter(
                                attempt,
                                replays.endpointOf(attempt.merchant(), attempt.endpoint())
                                        .isEmpty()));
    }

    private void show(ConsoleRequest request) {
        DeliveryLog.Attempt delivery = log.get(request.merchantId(), request.id());
        StoredOrder storedOrder = orders.load(request.merchantId(), delivery.stream());
        EventView event = EventView.of(storedOrder, delivery.sequence(), urls);
        request.render(
                "delivery/page",
                "delivery",
                delivery,
                "payment",
                Optional.ofNullable(storedOrder
                                .history()
                                .at(delivery.sequence())
                                .event()
                                .payment())
                        .map(PaymentId::value),
                "targets",
                replays.targetsOf(delivery, delivery.endpoint()).stream()
                        .map(target -> hostOf(new ConsoleView(request), target.id()))
                        .toList(),
                "event",
                new String(Codec.show(event), UTF_8),
                "attempts",
                log.of(storedOrder.order()).stream()
                        .filter(each -> each.eventId().equals(delivery.eventId()))
                        .map(this::row)
                        .toList());
    }

    private void replay(ConsoleRequest request) {
        DeliveryLog.Attempt delivery = log.get(request.merchantId(), request.id());
        List<NewJob> jobs = replays.replay(delivery, delivery.endpoint());
        if (jobs.isEmpty()) {
            throw new Problem(409, "nothing_to_replay", "");
        }
        request.record(Activity.Action.REPLAY, delivery.id(), delivery.eventType(), jobs);
        request.finish("/deliveries/" + delivery.id(), Activity.Action.REPLAY);
    }

    private void replaySince(ConsoleRequest request) {
        Endpoint endpoint = request.merchant().endpoints().stream()
                .filter(each -> each.id().equals(request.text("endpoint")))
                .findFirst()
                .orElseThrow(() -> new InvalidField("endpoint", "is not one of this merchant's"));
        Task.Redeliver task = new Task.Redeliver(
                endpoint.id(), since(request), request.text("which").equals("all"));
        int count = replays.countReplayable(request.merchantId(), task);
        if (count == 0) {
            throw new Problem(409, "nothing_to_replay", "");
        }
        String detail = (task.takenToo() ? "all" : "failed") + " since " + task.since();
        request.record(
                Activity.Action.REPLAY_SINCE,
                endpoint.toString(),
                detail,
                List.of(replays.replaySince(request.merchantId(), task)));
        request.finish("/deliveries?count=" + count, Activity.Action.REPLAY_SINCE);
    }

    private static Instant since(ConsoleRequest request) {
        try {
            Instant since = LocalDateTime.parse(request.text("since"))
                    .atZone(request.merchant().zone())
                    .toInstant();
            if (since.isAfter(request.now()) || since.isBefore(Instant.EPOCH)) {
                throw new InvalidField("since", "must be between 1970 and now");
            }
            return since;
        } catch (DateTimeParseException e) {
            throw new InvalidField("since", "must be a time such as 2027-01-31T09:30");
        }
    }
}
