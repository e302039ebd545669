package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Status V2. The answer comes over our own connection, so it is believed whatever form the reference has. */
final class FawryInquiries implements Inquiries<FawrySettings> {
    @Override
    public Outcome<Answer> ask(Account<FawrySettings> account, Question question) {
        return order(account, question.checkout().reference())
                .map(found -> found.map(FawryInquiries::answer).orElseGet(Answer::nothing));
    }

    /** Fawry checks the merchant code and the signature before it looks for the order. */
    @Override
    public Outcome<?> checkCredentials(Account<FawrySettings> account) {
        return order(account, "WASLCREDENTIALCHECK");
    }

    static Outcome<Optional<FawryOrder>> order(Account<FawrySettings> account, String reference) {
        Reply reply = Endpoint.STATUS.call(
                account,
                Json.object("merchantCode", account.settings().merchantCode(), "merchantRefNumber", reference));
        if (reply.code().equals(Reply.ORDER_NOT_FOUND)
                || (reply.response().status() == 404 && !reply.code().startsWith("99"))) {
            return new Outcome.Done<>(Optional.empty());
        }
        return reply.outcome().map(response -> {
            FawryOrder order = new FawryOrder(response.json());
            if (!order.merchantReference().equals(reference)) {
                throw new Malformed("Fawry was asked about " + reference + " and answered about another order");
            }
            return Optional.of(order);
        });
    }

    private static Answer answer(FawryOrder order) {
        Instant paidAt = order.json()
                .get("paymentTime")
                .optionalText()
                .filter(millis -> millis.matches("\\d{13}"))
                .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)))
                .orElse(null);
        return new Answer(List.of(order.finding(paidAt)), order.json().without());
    }
}
