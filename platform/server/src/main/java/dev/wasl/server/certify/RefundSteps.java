package dev.wasl.server.certify;

import static java.util.Objects.requireNonNull;

import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Refunds the paid payment in two parts, and looks for it and its refunds in the gateway's report. */
final class RefundSteps<S> {
    private static final int MAX_REPORT_PAGES = 20;
    private static final Duration REPORT_MARGIN = Duration.ofHours(1);

    private final Provider<S> provider;
    private final Session<S> session;
    private final Calls<S> calls;
    private final TestPayment paid;
    private final Instant began;

    /** In minor units, what the gateway has accepted to refund. */
    private long refunded;

    private boolean refundUnknown;
    private int noticesBeforeRefunds;

    RefundSteps(Provider<S> provider, Session<S> session, Calls<S> calls, TestPayment paid) {
        this.provider = provider;
        this.session = session;
        this.calls = calls;
        this.paid = paid;
        this.began = session.now();
    }

    Result refundPart(Fact.Charged charge) {
        return refund(charge, TestPurchase.partOf(paid.amount()));
    }

    Result refundRest(Fact.Charged charge) {
        return refund(charge, paid.amount().withMinor(paid.amount().minor() - refunded));
    }

    private Result refund(Fact.Charged charge, Money amount) {
        if (refundUnknown) {
            return Result.notTried("the first refund's outcome is unknown");
        }
        if (amount.minor() == 0) {
            return Result.notTried("the amount is too small to divide");
        }
        if (refunded == 0) {
            noticesBeforeRefunds = session.heard(paid).size();
        }
        Refunds.Request request = new Refunds.Request(
                session.newId("ref"), charge.id(), amount, paid.key(), session.noticeUrl(), charge.amount());
        Outcome<Refunds.Receipt> outcome = calls.make(
                "refund", request, with -> provider.refunds().orElseThrow().refund(with, request));
        if (!(outcome instanceof Outcome.Done<Refunds.Receipt> receipt)) {
            refundUnknown = outcome instanceof Outcome.Unknown;
            return calls.failure("the refund of " + amount);
        }
        if (receipt.value().status() == Fact.RefundStatus.FAILED) {
            return Result.differs("the refund of " + amount + " failed");
        }
        long before = paid.refunded();
        refunded += amount.minor();
        boolean partial = refunded < paid.amount().minor();
        session.awaitGateway(paid, () -> paid.refunded() >= refunded || (partial && paid.has(Fact.RefundedSome.class)));
        if (paid.all(Fact.Refunded.class)
                .anyMatch(each -> each.requestId() == null
                        && each.id().equals(receipt.value().gatewayId()))) {
            return Result.differs("the refund does not carry the id of Wasl's request, so a host would count it twice");
        } else if (paid.refunded() == refunded) {
            return Result.held(
                    amount + " went back, and the gateway shows " + amount.withMinor(refunded) + " as refunded");
        } else if (paid.refunded() == before && partial && paid.has(Fact.RefundedSome.class)) {
            return Result.held(amount
                    + " was accepted, and the gateway shows a refund but not its amount; compare it in the dashboard");
        } else if (paid.refunded() < refunded && receipt.value().status() == Fact.RefundStatus.PENDING) {
            return session.failedInquiry().orElse(Result.notTried("the refund of " + amount + " is still pending"));
        } else if (provider.inquiries().isEmpty() && paid.refunded() == before) {
            return Result.notTried(amount + " was accepted, and no notice shows it");
        }
        return session.failedInquiry()
                .orElse(Result.differs(amount.withMinor(refunded) + " should be refunded, and the plugin reads "
                        + amount.withMinor(paid.refunded())));
    }

    Result notice() {
        return refunded == 0
                ? Result.notTried("it needs a refund")
                : session.awaitNotice(paid, noticesBeforeRefunds, this::isAboutRefund)
                        .orElse(Result.notTried("none came, and not every gateway sends one"));
    }

    /** A hint may be a late one about the payment, so it counts only once that has had its notice. */
    private boolean isAboutRefund(Session.Heard heard, Fact fact) {
        return fact instanceof Fact.Hint
                ? noticesBeforeRefunds > 0
                        && heard.text().toLowerCase(Locale.ROOT).contains("refund")
                : fact instanceof Fact.Refunded
                        || fact instanceof Fact.RefundedTotal
                        || fact instanceof Fact.RefundedSome;
    }

    /** A report can lag, so a missing line proves nothing. */
    Result report(Reports<S> reports, Fact.Charged charge) {
        Instant to = session.now().plus(REPORT_MARGIN);
        AtomicReference<Result> last = new AtomicReference<>();
        session.awaitGateway(() ->
                last.updateAndGet(earlier -> readReport(reports, charge, to)).verdict() != Verdict.NOT_TRIED);
        return requireNonNull(last.get());
    }

    private Result readReport(Reports<S> reports, Fact.Charged charge, Instant to) {
        Set<Reports.Line> lines = new LinkedHashSet<>();
        String cursor = null;
        for (int pages = 0; pages == 0 || (cursor != null && pages < MAX_REPORT_PAGES); pages++) {
            Reports.Request request = new Reports.Request(began.minus(REPORT_MARGIN), to, cursor);
            if (!(calls.make("report", request, with -> reports.page(with, request))
                    instanceof Outcome.Done<Reports.Page> page)) {
                return calls.failure("the report");
            }
            page.value().lines().stream()
                    .filter(line -> line.charge().equals(charge.id()) || paid.hasAnyOf(line.references()))
                    .forEach(lines::add);
            cursor = page.value().next();
        }
        Optional<Reports.Line> odd = lines.stream()
                .filter(line -> !line.charge().equals(charge.id())
                        || line.at().isBefore(began.minus(REPORT_MARGIN))
                        || line.at().isAfter(to)
                        || (line.kind() == Reports.Kind.CHARGE && !line.amount().equals(charge.amount())))
                .findFirst();
        long listed = lines.stream()
                .filter(line -> line.kind() == Reports.Kind.REFUND)
                .mapToLong(line -> line.amount().minor())
                .sum();
        if (odd.isPresent()) {
            return Result.differs("the charge " + charge.id() + " was for " + charge.amount()
                    + " just now, and the report has " + odd.get());
        } else if (listed > refunded && !refundUnknown) {
            return Result.differs("it lists refunds of " + charge.amount().withMinor(listed) + ", and "
                    + charge.amount().withMinor(refunded) + " was refunded");
        }
        return listed >= refunded && lines.stream().anyMatch(line -> line.kind() == Reports.Kind.CHARGE)
                ? Result.held("it lists the charge" + (refunded == 0 ? "" : " and its refunds"))
                : Result.notTried("it does not list the charge and all its refunds yet");
    }
}
