package dev.wasl.server.console.payment;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.notices.StoredNotice;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.server.console.web.ConsoleView;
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

/** A payment's story in words, oldest first. What happened in one millisecond stays in the order of cause and effect. */
public final class Timeline {
    public enum Kind {
        NOTICE,
        CHANGE,
        ENTRY,
        DELIVERY
    }

    /** Besides those that changed something. */
    private static final int MAX_NOTICES = 100;

    private static final int MAX_INLINE_BYTES = 32 << 10;
    private static final int MAX_INLINE_TOTAL = 512 << 10;

    /**
     * @param state a stored name, such as an event's type, by which the style sheet colours it
     * @param notice what the gateway sent, unless it has been erased
     */
    public record Moment(
            Instant at, Kind kind, String state, String title, List<String> details, Optional<StoredNotice> notice) {}

    private final PaymentDetails paymentDetails;
    private final ConsoleView view;
    private final List<Moment> moments = new ArrayList<>();
    private final Set<StoredNotice> inline = new HashSet<>();
    private final int omitted;

    public Timeline(PaymentDetails paymentDetails, ConsoleView view) {
        this.paymentDetails = paymentDetails;
        this.view = view;
        Set<String> causes = paymentDetails.storedOrder().history().events().stream()
                .map(StoredEvent::cause)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        List<StoredNotice> latest = paymentDetails.notices().latest(MAX_NOTICES);
        Set<StoredNotice> shown = new LinkedHashSet<>(paymentDetails.notices().findAll(causes));
        shown.addAll(latest);
        omitted = latest.size() < MAX_NOTICES ? 0 : paymentDetails.notices().count() - shown.size();
        int room = MAX_INLINE_TOTAL;
        for (StoredNotice notice : shown) {
            if (notice.size() <= Math.min(room, MAX_INLINE_BYTES)) {
                inline.add(notice);
                room -= notice.size();
            }
        }
        tell(shown);
    }

    public List<Moment> moments() {
        return moments;
    }

    /** How many older notices, which changed nothing, are left out. */
    public int omitted() {
        return omitted;
    }

    /** Empty for a notice that is too large to show in place. */
    public Optional<Content> inline(StoredNotice notice) {
        return Optional.of(notice)
                .filter(inline::contains)
                .flatMap(paymentDetails.notices()::open)
                .map(EvidencePages::text);
    }

    public String link(StoredNotice notice) {
        return view.link("/payments/" + paymentDetails.payment().id() + "/notices/" + notice.id());
    }

    private void tell(Set<StoredNotice> notices) {
        Map<String, StoredNotice> untold = new LinkedHashMap<>();
        notices.stream()
                .sorted(Comparator.comparing(StoredNotice::bodyId))
                .forEach(notice -> untold.put(notice.id(), notice));
        for (StoredEvent recorded : paymentDetails.storedOrder().history().events()) {
            if (paymentDetails.id().equals(recorded.event().payment())) {
                Optional.ofNullable(untold.remove(recorded.cause())).ifPresent(this::notice);
                change(recorded);
                paymentDetails.entries().stream()
                        .filter(entry -> entry.getFeeId() == null && entry.getSequence() == recorded.sequence())
                        .forEach(this::entry);
                paymentDetails.deliveries().stream()
                        .filter(delivery -> delivery.getSequence() == recorded.sequence())
                        .forEach(this::delivery);
            }
        }
        untold.values().forEach(this::notice);
        paymentDetails.entries().stream()
                .filter(entry -> entry.getFeeId() != null)
                .forEach(this::entry);
        moments.sort(Comparator.comparing(moment -> moment.at().toEpochMilli()));
    }

    private void notice(StoredNotice notice) {
        String title = view.say("timeline." + notice.source(), provider());
        moments.add(new Moment(
                notice.receivedAt(),
                Kind.NOTICE,
                notice.source(),
                title,
                List.of(),
                Optional.of(notice).filter(kept -> kept.size() > 0)));
    }

    private void change(StoredEvent recorded) {
        List<String> details = new ArrayList<>(particulars(recorded.event())
                .filter(Objects::nonNull)
                .filter(text -> !text.isBlank())
                .toList());
        if (recorded.actor().startsWith("operator:") || recorded.actor().equals("api")) {
            details.add(view.say("timeline.by", view.actor(recorded.actor())));
        }
        String type = recorded.event() instanceof Event.AttemptSeen seen && seen.declined()
                ? "attempt.declined"
                : recorded.type().code();
        moments.add(new Moment(recorded.at(), Kind.CHANGE, type, view.name("event", type), details, Optional.empty()));
    }

    private Stream<@Nullable String> particulars(Event event) {
        if (event instanceof Event.PaymentCreated created) {
            return Stream.of(money(created.spec().terms().amount()), provider());
        } else if (event instanceof Event.CheckoutOpened opened
                && opened.action() instanceof Checkouts.Action.Code code) {
            return Stream.of(view.say("timeline.code", code.code()));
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
        } else if (event instanceof Event.OfDispute changed) {
            return Stream.of(
                    money(changed.dispute().amount()),
                    view.name("dispute", changed.dispute().status()));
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

    private void entry(EntriesRecord entry) {
        List<String> details = List.of(
                view.money(entry.getAmount(), entry.getCurrency()),
                view.say("timeline.debit", account(entry.getDebit())),
                view.say("timeline.credit", account(entry.getCredit())));
        moments.add(new Moment(
                entry.getBookedAt(),
                Kind.ENTRY,
                entry.getKind(),
                view.say("timeline.entry"),
                details,
                Optional.empty()));
    }

    private String account(String name) {
        int gateway = paymentDetails
                .order()
                .payment(new PaymentId(paymentDetails.payment().id()))
                .spec()
                .account();
        return name.equals(LedgerAccount.gateway(gateway))
                ? provider()
                : LedgerAccount.walletOf(name)
                        .map(wallet -> view.say("ledger.wallet", wallet))
                        .orElseGet(() -> view.name("ledger", name));
    }

    private void delivery(DeliveriesRecord delivery) {
        moments.add(new Moment(
                delivery.getAttemptedAt(),
                Kind.DELIVERY,
                delivery.getOutcome(),
                view.say("timeline." + delivery.getOutcome()),
                List.of(delivery.getEventType(), delivery.getAnswer()),
                Optional.empty()));
    }

    private String provider() {
        return view.provider(paymentDetails.payment().provider());
    }

    private String money(Money amount) {
        return view.words().money(amount);
    }
}
