package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One checkout at Zarinpal. Its id also names the approval and the charge, since a verify may give no receipt number. */
record Authority(Account<ZarinpalSettings> account, String id) {
    Outcome<Reply> inquire() {
        return Reply.to(account, "inquiry", Map.of("authority", id));
    }

    /** Takes the money of a paid checkout, and changes nothing on one that is verified. It fails for a wrong amount. */
    Outcome<Reply> verify(Money amount) {
        return Reply.to(account, "verify", Json.object("amount", Rials.of(amount), "authority", id));
    }

    /** The answer states no amount: its success proves the one that was sent. */
    Fact.Charged charge(Money amount, Json verified) {
        Json card = verified.get("data.card_pan");
        String lastFour = card.isValue() ? card.text().replaceFirst(".*(.{4})", "$1") : null;
        return new Fact.Charged(id, amount, null, "card", lastFour);
    }

    /** A card's hash follows the card from one payment to the next, so it is not stored. */
    Inquiries.Answer answer(List<? extends Fact> facts, Json... bodies) {
        return Inquiries.Answer.of(
                List.of(Finding.of(List.of(id), facts)),
                Stream.of(bodies).map(body -> body.without("card_hash")).toList());
    }

    /** Such a checkout is paid without a card. */
    boolean isSandboxOnLiveAccount() {
        return account.settings().live() && id.startsWith("S");
    }
}
