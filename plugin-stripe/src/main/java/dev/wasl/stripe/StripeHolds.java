package dev.wasl.stripe;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A hold is a PaymentIntent that requires capture. Stripe releases by itself what a capture leaves. */
final class StripeHolds implements Holds<StripeSettings> {
    @Override
    public Outcome<Inquiries.Answer> capture(Account<StripeSettings> account, Request request) {
        try {
            Map<String, Object> fields =
                    Json.object("amount_to_capture", Amounts.write(request.amount()), "expand[]", "latest_charge");
            return post(account, request, "/capture", fields, "succeeded", "processing")
                    .map(intent -> answer(
                            intent, Resources.intent(intent, account.clock().instant())));
        } catch (InvalidField e) {
            return new Outcome.Refused<>(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Outcome<Inquiries.Answer> release(Account<StripeSettings> account, Request request) {
        return post(account, request, "/cancel", Map.of(), "canceled")
                .map(intent -> answer(intent, List.of(request.released())));
    }

    @Override
    public Duration resendWindow() {
        return Api.RESEND_WINDOW;
    }

    private static Outcome<Json> post(
            Account<StripeSettings> account,
            Request request,
            String action,
            Map<String, ?> fields,
            String... expected) {
        return Api.outcome(new Api(account).post(Api.pathOf(request.hold()) + action, request.id(), fields))
                .then(intent -> intent.get("id").is(request.hold())
                                && intent.get("status").is(expected)
                        ? new Outcome.Done<>(intent)
                        : new Outcome.Unknown<>("the answer does not show the PaymentIntent as " + expected[0]));
    }

    private static Inquiries.Answer answer(Json intent, List<Fact> facts) {
        byte[] compact = intent.without();
        return new Inquiries.Answer(
                List.of(Finding.of(Resources.references(intent), facts)),
                Events.redact(compact, true).orElse(compact));
    }
}
