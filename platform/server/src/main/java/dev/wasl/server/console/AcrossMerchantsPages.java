package dev.wasl.server.console;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.TypedText;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** For an operator who has many merchants: finding one of them, or a payment at any. */
public record AcrossMerchantsPages(PaymentSearch search) {
    private static final int PAYMENTS_PER_MERCHANT = 5;

    /** One merchant's newest matches. */
    public record Matches(String merchant, Page<PaymentView> payments) {}

    public void addTo(ConsoleRouter router) {
        router.page("/merchants", this::listMerchants);
        router.page("/payments", this::findPayments);
    }

    private void listMerchants(ConsoleRequest request) {
        String text = TypedText.trimmed(request.text("text")).toLowerCase(Locale.ROOT);
        Page.Request page = request.page();
        String after = request.text("after");
        List<Merchant> found = request.visibleMerchants()
                .filter(merchant -> merchant.id().compareTo(after) > 0)
                .filter(merchant -> Stream.of(merchant.id(), merchant.brand().name())
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(text)))
                .sorted(Comparator.comparing(Merchant::id))
                .limit(page.toFetch())
                .toList();
        request.render("across/merchants", "page", page.page(found, Merchant::id));
    }

    private void findPayments(ConsoleRequest request) {
        PaymentSearch.Criteria criteria = PaymentSearch.Criteria.of(request.text("q"));
        Page<Matches> page = search.merchantsMatching(request.merchantIds(), criteria.text(), request.page())
                .map(merchant -> new Matches(
                        merchant,
                        search.find(merchant, criteria, new Page.Request(null, PAYMENTS_PER_MERCHANT))
                                .collect()));
        request.render(
                "across/payments",
                "page",
                new Page<>(
                        page.data().stream()
                                .filter(matches -> !matches.payments().data().isEmpty())
                                .toList(),
                        page.next()));
    }
}
