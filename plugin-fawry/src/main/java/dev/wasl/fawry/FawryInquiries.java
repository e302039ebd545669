package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Status V2. The answer comes over our own connection, so it is believed whatever form the reference has. */
final class FawryInquiries implements Inquiries<FawrySettings> {
    private static final System.Logger LOG = System.getLogger(FawryInquiries.class.getName());
    private static final Set<String> WARNED_MERCHANT_CODES = ConcurrentHashMap.newKeySet();

    @Override
    public Outcome<Answer> ask(Account<FawrySettings> account, Question question) {
        return order(account, question.checkout().reference())
                .map(found ->
                        found.map(order -> answer(order, question.booked())).orElseGet(Answer::nothing));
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
        if (reply.outcome() instanceof Outcome.Refused && reply.code().equals(Reply.ORDER_NOT_FOUND)) {
            return new Outcome.Done<>(Optional.empty());
        }
        return reply.outcome().map(response -> {
            FawryOrder order = new FawryOrder(response.json());
            if (!order.merchantReference().equals(reference)) {
                throw new Malformed("Fawry was asked about " + reference + " and answered about another order");
            }
            warnOnceIfSignedOtherwise(order, account.settings());
            return Optional.of(order);
        });
    }

    /** A status is signed as a notification is, so it shows whether this account's notifications will verify. */
    private static void warnOnceIfSignedOtherwise(FawryOrder order, FawrySettings settings) {
        if (order.contradictsSignature(settings.key()) && WARNED_MERCHANT_CODES.add(settings.merchantCode())) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The signature in a status answer from Fawry does not verify, so its notifications may be refused too");
        }
    }

    private static Answer answer(FawryOrder order, List<Fact.Charged> booked) {
        Json time = order.json().get("paymentTime");
        Instant paidAt = time.isValue() && time.text().matches("\\d{13}") ? time.epochMillis() : null;
        Finding finding = order.isDelivered() ? order.delivered(booked) : order.finding(paidAt);
        return new Answer(List.of(finding), order.json().without());
    }
}
