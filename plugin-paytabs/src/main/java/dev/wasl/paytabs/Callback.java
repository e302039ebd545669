package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A callback or an IPN. Both are one transaction, and the signature covers all of it. */
final class Callback {
    static final String ALGORITHM = "HmacSHA256";
    static final String HEADER = "signature";

    private Callback() {}

    static Reading read(Notice notice, PayTabsSettings settings) {
        Json body = notice.json();
        byte[] redacted = Api.redact(body);
        boolean hasToken = !Arrays.equals(redacted, body.without());
        try {
            Reading reading = Reading.of(finding(PayTabsTransaction.of(body, settings)));
            return hasToken ? reading.storing(redacted) : reading;
        } catch (Malformed e) {
            throw hasToken ? e.storing(redacted) : e;
        }
    }

    private static Finding finding(PayTabsTransaction transaction) {
        Fact hint = new Fact.Hint(transaction.id());
        // A follow-up can be labelled as a sale, and must not be booked as a second charge.
        boolean doubtful = transaction.type() == PayTabsTransaction.Type.SALE
                && transaction.parent().isPresent();
        List<Fact> facts = new ArrayList<>(doubtful ? List.of() : transaction.facts());
        // Only an inquiry shows what a release undid, whether a decline ended the page, and a refund's charge.
        if (facts.isEmpty()
                || transaction.type() == PayTabsTransaction.Type.REFUND
                || facts.contains(new Fact.Declined(transaction.id()))) {
            facts.add(hint);
        }
        return Finding.of(references(transaction), facts);
    }

    /** A follow-up's cart id is any text that its maker chose, so unless it is Wasl's, the parent finds the payment. */
    private static List<String> references(PayTabsTransaction transaction) {
        Optional<String> parent = transaction.parent();
        return parent.isEmpty() || transaction.startsPayment() || CheckoutKey.isWaslReference(transaction.cartId())
                ? List.of(transaction.cartId(), transaction.id())
                : List.of(parent.get(), transaction.id());
    }
}
