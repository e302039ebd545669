package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks only about the authority that Wasl stored. The one in a payer's return could be another order's. */
final class ZarinpalInquiries implements Inquiries<ZarinpalSettings> {
    @Override
    public Outcome<Answer> ask(Account<ZarinpalSettings> account, Question question) {
        CheckoutKey checkout = question.checkout();
        String id = checkout.tracked() ? checkout.reference() : checkout.gatewayId();
        if (id == null) {
            // The answer that held the authority was lost, so no payer has the link.
            return new Outcome.Done<>(Answer.nothing());
        }
        Authority authority = new Authority(account, id);
        if (authority.isSandboxOnLiveAccount()) {
            return new Outcome.Refused<>("a live merchant cannot be paid by a sandbox checkout");
        }
        return authority
                .inquire()
                .then(reply -> reply.isMissing()
                        ? new Outcome.Done<>(Answer.nothing())
                        : reply.success().then(body -> read(authority, question, body)));
    }

    private static Outcome<Answer> read(Authority authority, Question question, Json inquiry) {
        String id = authority.id();
        Optional<Fact.Charged> booked = question.booked().stream()
                .filter(charge -> charge.id().equals(id))
                .findFirst();
        String status = inquiry.get("data.status").text();
        if (status.equals("VERIFIED")) {
            return booked.isPresent() && authority.account().settings().terminal() == null
                    ? new Outcome.Done<>(authority.answer(List.of(booked.get()), inquiry))
                    : verified(authority, amount(question), inquiry, booked.isPresent());
        }
        List<Fact> declined = List.of(new Fact.FinalDecline(id));
        List<Fact> facts = switch (status) {
            // A link that nobody has opened reads the same, so this is no attempt.
            case "IN_BANK" -> List.of();
            case "PAID" -> List.of(new Fact.Approved(id, amount(question)));
            case "FAILED" -> declined;
            case "REVERSED" ->
                booked.map(charge -> List.<Fact>of(charge, new Fact.RefundedTotal(id, charge.amount())))
                        .orElse(declined);
            default -> throw new Malformed("the status " + status + " is unknown");
        };
        return new Outcome.Done<>(authority.answer(facts, inquiry));
    }

    /** An inquiry gives no amount, so the verify is repeated. A new charge counts even if its refunds cannot be read. */
    private static Outcome<Answer> verified(Authority authority, Money amount, Json inquiry, boolean booked) {
        return authority.verify(amount).then(Reply::success).then(verified -> {
            Fact charge = authority.charge(amount, verified);
            Outcome<Answer> withRefunds = Sessions.of(authority.account())
                    .then(sessions -> sessions.find(verified, amount, "REFUNDED"))
                    .map(found -> authority.answer(
                            Stream.concat(
                                            Stream.of(charge),
                                            found.flatMap(session -> refund(authority, session)).stream())
                                    .toList(),
                            Stream.concat(Stream.of(inquiry, verified), found.stream())
                                    .toArray(Json[]::new)));
            return booked || withRefunds instanceof Outcome.Done
                    ? withRefunds
                    : new Outcome.Done<>(authority.answer(List.of(charge), inquiry, verified));
        });
    }

    /** Zarinpal does not publish a refund's statuses. Under an unknown one, the amount is left to a person. */
    private static Optional<Fact> refund(Authority authority, Json session) {
        Json status = session.get("timeline.refund_status");
        if (status.is("PENDING", "FAILED")) {
            return Optional.empty();
        }
        return Optional.of(
                status.is("SUCCESS")
                        ? new Fact.RefundedTotal(authority.id(), Rials.read(session.get("timeline.refund_amount")))
                        : new Fact.RefundedSome(authority.id()));
    }

    private static Money amount(Question question) {
        Money amount = question.amount();
        if (amount == null) {
            throw new Malformed("Zarinpal states no amount, and the question has none");
        }
        return amount;
    }

    @Override
    public Outcome<?> checkCredentials(Account<ZarinpalSettings> account) {
        return Reply.to(account, "unVerified", Map.of()).then(Reply::success);
    }

    /** An approval lapses after a time that Zarinpal does not publish. Most payers finish in the first minutes. */
    @Override
    public Optional<Duration> pollInterval(ZarinpalSettings settings, Duration age) {
        return Optional.of(age.toMinutes() < 30 ? Duration.ofSeconds(30) : Duration.ofMinutes(2));
    }
}
