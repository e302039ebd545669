package dev.wasl.server.console.payment;

import static java.util.Map.entry;

import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.domain.Capture;
import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Confirmation;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.HoldOperation;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.Reversal;
import dev.wasl.core.gateways.CallLog;
import dev.wasl.core.ledger.Entries;
import dev.wasl.core.notices.StoredNotice;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.server.console.ConsoleView;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import gg.jte.Content;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happened to a payment, oldest first. Items of the same millisecond are ordered cause first, then effect. */
public final class Timeline {
    public enum Kind {
        NOTICE,
        CALL,
        CHANGE,
        ENTRY,
        DELIVERY
    }

    /** Notices that changed the payment are always shown, and do not count towards this. */
    private static final int MAX_NOTICES = 100;

    private static final int MAX_INLINE_BYTES = 32 << 10;
    private static final int MAX_INLINE_TOTAL = 512 << 10;

    /**
     * @param state a stored name, such as an event's type, by which the style sheet colours it
     * @param notice what the gateway sent, unless it has been erased
     */
    public record Item(
            Instant at, Kind kind, String state, String title, List<String> details, Optional<StoredNotice> notice) {}

    private final PaymentDetails source;
    private final ConsoleView view;
    private final List<Item> items = new ArrayList<>();
    private final Set<StoredNotice> inline = new HashSet<>();
    private final int omitted;

    public Timeline(PaymentDetails source, ConsoleView view) {
        this.source = source;
        this.view = view;
        Set<String> causes = source.storedOrder().history().events().stream()
                .map(StoredEvent::cause)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        List<StoredNotice> latest = source.notices().latest(MAX_NOTICES);
        Set<StoredNotice> shown = new LinkedHashSet<>(source.notices().findAll(causes));
        shown.addAll(latest);
        omitted = latest.size() < MAX_NOTICES ? 0 : source.notices().count() - shown.size();
        int room = MAX_INLINE_TOTAL;
        for (StoredNotice notice : shown) {
            if (notice.size() <= Math.min(room, MAX_INLINE_BYTES)) {
                inline.add(notice);
                room -= notice.size();
            }
        }
        addItems(shown);
    }

    public List<Item> items() {
        return items;
    }

    /** How many older notices, which changed nothing, are left out. */
    public int omitted() {
        return omitted;
    }

    /** Empty for a notice that is too large to show in place. */
    public Optional<Content> inline(StoredNotice notice) {
        return Optional.of(notice)
                .filter(inline::contains)
                .flatMap(source.notices()::open)
                .map(EvidencePages::text);
    }

    public String link(StoredNotice notice) {
        return view.link("/payments/" + source.payment().id() + "/notices/" + notice.id());
    }

    private void addItems(Set<StoredNotice> notices) {
        Map<String, StoredNotice> remaining = new LinkedHashMap<>();
        notices.stream()
                .sorted(Comparator.comparing(StoredNotice::bodyId))
                .forEach(notice -> remaining.put(notice.id(), notice));
        for (StoredEvent recorded : source.storedOrder().history().events()) {
            if (source.id().equals(recorded.event().payment()) || recorded.event() instanceof Event.OfOrder) {
                Optional.ofNullable(remaining.remove(recorded.cause())).ifPresent(this::notice);
                change(recorded);
                source.entries().stream()
                        .filter(entry -> !entry.isFee() && entry.sequence() == recorded.sequence())
                        .forEach(this::entry);
                source.deliveries().stream()
                        .filter(delivery -> delivery.sequence() == recorded.sequence())
                        .forEach(this::delivery);
            }
        }
        remaining.values().forEach(this::notice);
        source.calls().forEach(this::call);
        source.entries().stream().filter(Entries.Entry::isFee).forEach(this::entry);
        items.sort(Comparator.comparing(item -> item.at().toEpochMilli()));
    }

    private void notice(StoredNotice notice) {
        String title = view.text("timeline." + notice.source(), provider());
        items.add(new Item(
                notice.receivedAt(),
                Kind.NOTICE,
                notice.source(),
                title,
                List.of(),
                Optional.of(notice).filter(kept -> kept.size() > 0)));
    }

    private void call(CallLog.Call call) {
        boolean failed = call.problem() != null;
        items.add(new Item(
                call.at(),
                Kind.CALL,
                failed ? "failed" : "answered",
                view.text("call." + (failed ? call.kind() : "answered"), provider()),
                Stream.ofNullable(call.problem()).map(view.translator()::reason).toList(),
                Optional.empty()));
    }

    private void change(StoredEvent recorded) {
        List<String> details = new ArrayList<>(detailsOf(recorded.event())
                .filter(Objects::nonNull)
                .filter(text -> !text.isBlank())
                .map(view.translator()::reason)
                .toList());
        if (recorded.actor().contains(":") || Set.of("api", "payer").contains(recorded.actor())) {
            details.add(view.text("timeline.by", view.actor(recorded.actor())));
        }
        String type = recorded.event() instanceof Event.AttemptSeen seen && seen.declined()
                ? "attempt.declined"
                : recorded.type().code();
        items.add(new Item(recorded.at(), Kind.CHANGE, type, view.name("event", type), details, Optional.empty()));
    }

    private Stream<@Nullable String> detailsOf(Event event) {
        if (event instanceof Event.OrderOpened opening) {
            return Stream.of(money(opening.spec().terms().amount()));
        } else if (event instanceof Event.PaymentCreated created) {
            return Stream.of(money(created.spec().terms().amount()), provider());
        } else if (event instanceof Event.CheckoutOpened opened
                && opened.action() instanceof Checkouts.Action.Code code) {
            return Stream.of(view.text("timeline.code", code.code()));
        } else if (event instanceof Event.PaidOutside outside) {
            return Stream.of(outside.note());
        } else if (event instanceof Event.CheckoutRefused refused) {
            return Stream.of(refused.reason());
        } else if (event instanceof Event.PaymentCancelled cancelled) {
            return Stream.of(view.name("cancelled", cancelled.reason()));
        } else if (event instanceof Event.OfCharge changed) {
            return Stream.of(money(changed.charge().amount()), changed.key().id());
        } else if (event instanceof Event.OfRefund changed) {
            Refund refund = changed.refund();
            String status = event instanceof Event.RefundUpdated ? view.name("refund", refund.status()) : null;
            return Stream.of(
                    money(refund.amount()),
                    status,
                    event instanceof Event.RefundStarted
                            ? refund.reason()
                            : refund.state().problem());
        } else if (event instanceof Event.OfConfirmation changed) {
            Confirmation confirmation = changed.confirmation();
            return Stream.of(
                    money(confirmation.amount()),
                    view.name("refund", confirmation.status()),
                    confirmation.state().problem());
        } else if (event instanceof Event.OfCardCharge changed) {
            CardCharge charge = changed.cardCharge();
            return Stream.of(
                    money(charge.amount()),
                    view.name("refund", charge.status()),
                    charge.state().problem(),
                    charge.code(),
                    charge.advice() == null ? null : view.name("advice", charge.advice()));
        } else if (event instanceof Event.OfReversal changed) {
            Reversal reversal = changed.reversal();
            return event instanceof Event.ReversalUpdated
                    ? Stream.of(
                            view.name("refund", reversal.status()),
                            reversal.state().problem())
                    : Stream.of(money(reversal.amount()));
        } else if (event instanceof Event.OfHold changed) {
            Hold hold = changed.hold();
            return Stream.of(
                    money(hold.amount()),
                    view.name("hold", hold.role() == Hold.Role.LAPSED ? hold.role() : hold.status()),
                    hold.id());
        } else if (event instanceof Event.OfHoldOperation changed) {
            HoldOperation operation = changed.operation();
            return Stream.of(
                    view.text(
                            operation instanceof Capture ? "timeline.capture" : "timeline.release",
                            money(operation.amount())),
                    view.name("refund", operation.status()),
                    operation.problem());
        } else if (event instanceof Event.OfDispute changed) {
            return Stream.of(
                    money(changed.dispute().amount()),
                    view.name("dispute", changed.dispute().status()),
                    changed.dispute().id());
        } else if (event instanceof Event.RefundTotalReported reported) {
            return Stream.of(money(reported.total()));
        } else if (event instanceof Event.OfCase changed) {
            Case.Resolution resolution = changed.supportCase().resolution();
            String title = view.name("case", changed.supportCase().kind());
            return resolution == null
                    ? Stream.of(title)
                    : Stream.of(title, view.name("action", resolution.action()), resolution.note());
        }
        return Stream.empty();
    }

    private void entry(Entries.Entry entry) {
        List<String> details = List.of(
                money(entry.amount()),
                view.text("timeline.debit", account(entry.debit())),
                view.text("timeline.credit", account(entry.credit())));
        items.add(new Item(
                entry.bookedAt(), Kind.ENTRY, entry.kind(), view.text("timeline.entry"), details, Optional.empty()));
    }

    private String account(String name) {
        int gateway = source.order().payment(source.id()).spec().account();
        return name.equals(LedgerAccount.gateway(gateway)) ? provider() : view.account(name);
    }

    private void delivery(DeliveryLog.Attempt delivery) {
        items.add(new Item(
                delivery.at(),
                Kind.DELIVERY,
                delivery.outcome(),
                view.text("timeline." + delivery.outcome()),
                List.of(
                        view.name("event", delivery.eventType()),
                        view.translator().reason(delivery.response())),
                Optional.empty()));
    }

    private String provider() {
        return view.provider(source.payment().provider());
    }

    private String money(Money amount) {
        return view.messages().money(amount);
    }
}
