package dev.wasl.server.console.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.Core;
import dev.wasl.core.event.DeliveryLog;
import dev.wasl.core.history.Story;
import dev.wasl.core.merchant.Endpoint;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.core.view.EventView;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Screen;
import dev.wasl.server.console.desk.Visit;
import dev.wasl.spi.InvalidField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** A replay is queued with the record of its form, which is what stops a second one. */
public record DeliveryPages(Core core) {
    public void addTo(Desk desk) {
        desk.page("/deliveries", this::list);
        desk.form("/deliveries/replay", Role.ADMIN, visit -> visit.render("delivery/replay"), this::replaySince);
        desk.page("/deliveries/{id}", this::show);
        desk.action("/deliveries/{id}", Role.ADMIN, this::replay, this::show);
    }

    /** Never the whole URL, which may hold a credential. */
    public static String hostOf(Screen screen, String endpoint) {
        return screen.merchant().endpoints().stream()
                .filter(each -> each.id().equals(endpoint))
                .map(each -> each.url().getHost()
                        + (each.url().getPort() < 0 ? "" : ":" + each.url().getPort()))
                .findFirst()
                .orElse(endpoint);
    }

    private void list(Visit visit) {
        boolean onlyFailed = visit.text("show").equals("failed");
        visit.render(
                "delivery/list",
                "onlyFailed",
                onlyFailed,
                "page",
                log().newest(visit.merchantId(), onlyFailed, visit.page()));
    }

    private void show(Visit visit) {
        DeliveriesRecord delivery = log().get(visit.merchantId(), visit.id());
        Story story = core.stories().load(visit.merchantId(), delivery.getStream());
        visit.render(
                "delivery/page",
                "delivery",
                delivery,
                "payment",
                Optional.ofNullable(
                        story.history().at(delivery.getSequence()).event().payment()),
                "event",
                new String(
                        Codec.show(EventView.of(
                                story, delivery.getSequence(), core.context().urls())),
                        UTF_8),
                "attempts",
                log().of(story.order()).stream()
                        .filter(each -> each.getEventId().equals(delivery.getEventId()))
                        .toList());
    }

    private void replay(Visit visit) {
        DeliveriesRecord delivery = log().get(visit.merchantId(), visit.id());
        visit.record(
                Activity.Action.REPLAY,
                delivery.getId(),
                delivery.getEventType(),
                core.deliveries().replay(List.of(delivery)));
        visit.finish("/deliveries/" + delivery.getId(), Activity.Action.REPLAY);
    }

    private void replaySince(Visit visit) {
        Endpoint endpoint = visit.merchant().endpoints().stream()
                .filter(each -> each.id().equals(visit.text("endpoint")))
                .findFirst()
                .orElseThrow(() -> new InvalidField("endpoint", "is not one of this merchant's"));
        Task.Redeliver task = new Task.Redeliver(
                endpoint.id(), since(visit), visit.text("which").equals("all"));
        String detail = (task.takenToo() ? "all" : "failed") + " since " + task.since();
        visit.record(
                Activity.Action.REPLAY_SINCE,
                endpoint.toString(),
                detail,
                List.of(core.deliveries().replaySince(visit.merchantId(), task)));
        visit.finish("/deliveries", Activity.Action.REPLAY_SINCE);
    }

    private static Instant since(Visit visit) {
        try {
            Instant since = LocalDateTime.parse(visit.text("since"))
                    .atZone(visit.merchant().zone())
                    .toInstant();
            if (since.isAfter(visit.now()) || since.isBefore(Instant.EPOCH)) {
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
