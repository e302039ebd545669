package dev.wasl.testkit;

import static dev.wasl.testkit.Trait.CAPTURES_THE_WHOLE_HOLD;
import static dev.wasl.testkit.Trait.FORGETS_THE_REST;
import static dev.wasl.testkit.Trait.LOST_CAPTURE_IS_REFUSED;
import static dev.wasl.testkit.Trait.RELEASED_IS_ONLY_DECLINED;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.ShapedGateway.Keys;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The holds of a {@link ShapedGateway}, which keeps the rest after a partial capture. */
record ShapedHolds(ShapedGateway plugin) implements Holds<Keys> {
    @Override
    public Outcome<Inquiries.Answer> capture(Account<Keys> account, Request request) {
        Outcome<Inquiries.Answer> outcome = post(
                account,
                request,
                "capture",
                plugin.has(CAPTURES_THE_WHOLE_HOLD) ? request.authorized() : request.amount());
        return plugin.has(LOST_CAPTURE_IS_REFUSED) && outcome instanceof Outcome.Unknown<?> unknown
                ? new Outcome.Refused<>(unknown.reason())
                : outcome;
    }

    @Override
    public Outcome<Inquiries.Answer> release(Account<Keys> account, Request request) {
        return post(account, request, "release", request.amount());
    }

    @Override
    public boolean keepsRest() {
        return !plugin.has(FORGETS_THE_REST);
    }

    Stream<Fact> facts(Json order) {
        Json hold = order.get("hold");
        if (!hold.isPresent()) {
            return Stream.empty();
        }
        Fact.HoldStatus status = hold.get("open").flag()
                ? Fact.HoldStatus.OPEN
                : order.get("status").is("CAPTURED") ? Fact.HoldStatus.CAPTURED : Fact.HoldStatus.RELEASED;
        return status == Fact.HoldStatus.RELEASED && plugin.has(RELEASED_IS_ONLY_DECLINED)
                ? Stream.empty()
                : Stream.of(new Fact.Authorized(order.get("id").text(), plugin.amount(hold, order), status));
    }

    private Outcome<Inquiries.Answer> post(Account<Keys> account, Request request, String action, Money amount) {
        return ShapedGateway.client(account)
                .post("/orders/" + request.checkout().reference() + "/" + action, Map.of("amount", amount.minor()))
                .map(order -> new Inquiries.Answer(List.of(plugin.finding(order)), ShapedGateway.redact(order)));
    }
}
