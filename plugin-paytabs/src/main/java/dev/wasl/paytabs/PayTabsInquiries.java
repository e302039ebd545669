package dev.wasl.paytabs;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class PayTabsInquiries implements Inquiries<PayTabsSettings> {
    /** A cart's list lacks follow-ups that have a cart id of their own, so each known id that it lacks is asked for. */
    @Override
    public Outcome<Answer> ask(Account<PayTabsSettings> account, Question question) {
        Api api = new Api(account);
        Cart empty = new Cart(account.settings(), question, List.of());
        Outcome<Cart> outcome = api.queryCart(question.checkout().reference()).map(empty::with);
        List<String> ids = new ArrayList<>();
        Optional.ofNullable(question.checkout().gatewayId()).ifPresent(ids::add);
        question.booked().forEach(charge -> ids.add(charge.id()));
        Optional.ofNullable(question.transactionId()).ifPresent(ids::add);
        for (String id : new LinkedHashSet<>(ids)) {
            outcome = outcome.then(cart -> cart.find(id).isPresent()
                    ? new Outcome.Done<>(cart)
                    : api.queryTransaction(id)
                            .map(found -> cart.with(found.stream().toList())));
        }
        return outcome.map(Cart::answer);
    }

    @Override
    public Outcome<?> checkCredentials(Account<PayTabsSettings> account) {
        return new Api(account).queryCart("wasl-check");
    }

    /** The return has no amount or type, so its signature would prove nothing that Wasl can book. */
    @Override
    public Fact.Hint readReturn(Map<String, String> parameters) {
        String id = parameters.getOrDefault("tranRef", "");
        return new Fact.Hint(id.matches("[A-Za-z0-9]{1,64}") ? id : null);
    }
}
