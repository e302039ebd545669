package dev.wasl.server.console.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.Core;
import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.deliveries.EventView;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.support.Codec;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.web.ConsoleRequest;
import dev.wasl.server.console.web.ConsoleRouter;
import dev.wasl.server.console.web.ConsoleView;
import dev.wasl.spi.InvalidField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** A replay is queued with the record of its form, which is what stops a second one. */
public record DeliveryPages(Core core) {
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
                log().newest(request.merchantId(), onlyFailed, request.page()));
    }

    private void show(ConsoleRequest request) {
        DeliveriesRecord delivery = log().get(request.merchantId(), request.id());
        StoredOrder storedOrder = core.orderReader().load(request.merchantId(), new StreamId(delivery.getStream()));
        request.render(
                "delivery/page",
                "delivery",
                delivery,
                "payment",
                Optional.ofNullable(storedOrder
                                .history()
                                .at(delivery.getSequence())
                                .event()
                                .payment())
                        .map(PaymentId::value),
                "event",
                new String(
                        Codec.show(EventView.of(
                                storedOrder,
                                delivery.getSequence(),
                                core.environment().urls())),
                        UTF_8),
                "attempts",
                log().of(storedOrder.order()).stream()
                        .filter(each -> each.getEventId().equals(delivery.getEventId()))
                        .toList());
    }

    private void replay(ConsoleRequest request) {
        DeliveriesRecord delivery = log().get(request.merchantId(), request.id());
        request.record(
                Activity.Action.REPLAY,
                delivery.getId(),
                delivery.getEventType(),
                core.deliveries().replay(List.of(delivery)));
        request.finish("/deliveries/" + delivery.getId(), Activity.Action.REPLAY);
    }

    private void replaySince(ConsoleRequest request) {
        Endpoint endpoint = request.merchant().endpoints().stream()
                .filter(each -> each.id().equals(request.text("endpoint")))
                .findFirst()
                .orElseThrow(() -> new InvalidField("endpoint", "is not one of this merchant's"));
        Task.Redeliver task = new Task.Redeliver(
                endpoint.id(), since(request), request.text("which").equals("all"));
        String detail = (task.takenToo() ? "all" : "failed") + " since " + task.since();
        request.record(
                Activity.Action.REPLAY_SINCE,
                endpoint.toString(),
                detail,
                List.of(core.deliveries().replaySince(request.merchantId(), task)));
        request.finish("/deliveries", Activity.Action.REPLAY_SINCE);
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

    private DeliveryLog log() {
        return new DeliveryLog(core.database());
    }
}
