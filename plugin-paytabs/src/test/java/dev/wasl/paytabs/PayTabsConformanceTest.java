package dev.wasl.paytabs;

import static dev.wasl.paytabs.Fixtures.PRICE;
import static dev.wasl.paytabs.Fixtures.SECTION;
import static dev.wasl.paytabs.Fixtures.TOKEN;
import static dev.wasl.paytabs.Fixtures.signed;
import static dev.wasl.paytabs.Fixtures.transaction;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.util.List;
import java.util.Map;
import java.util.Set;

class PayTabsConformanceTest extends Conformance<PayTabsSettings> {
    @Override
    protected Provider<PayTabsSettings> provider() {
        return new PayTabs();
    }

    @Override
    protected Set<Fact.Advice> declineAdvice() {
        return Set.of(Fact.Advice.TRY_AGAIN_LATER, Fact.Advice.DO_NOT_TRY_AGAIN);
    }

    @Override
    protected Map<String, Object> settings() {
        return SECTION;
    }

    @Override
    protected Checkouts.Purchase purchase() {
        return Fixtures.purchase(PRICE);
    }

    @Override
    protected List<Sample> samples() {
        List<String> page = List.of("A-7", "TST1");
        List<String> followUp = List.of("TST1", "TST2");
        return List.of(
                sample("sale", transaction("TST1", "Sale", "A"), page, new Fact.Charged("TST1", PRICE)),
                sample(
                        "authorisation",
                        transaction("TST1", "Auth", "A"),
                        page,
                        new Fact.Authorized("TST1", Fixtures.PRICE, Fact.HoldStatus.OPEN)),
                sample("fraud review", transaction("TST1", "Sale", "H"), page, new Fact.Pending("TST1")),
                sample("card check", transaction("TST1", "Register", "A"), page, new Fact.Hint("TST1")),
                sample(
                        "decline",
                        transaction("TST1", "Sale", "D"),
                        page,
                        new Fact.Declined("TST1"),
                        new Fact.Hint("TST1")),
                sample(
                        "capture",
                        transaction("TST2", "Capture", "A", "previous_tran_ref", "TST1"),
                        followUp,
                        new Fact.Charged("TST2", PRICE)),
                sample(
                        "release",
                        transaction("TST2", "Void", "A", "previous_tran_ref", "TST1"),
                        followUp,
                        new Fact.Hint("TST2")),
                sample(
                        "sale with a parent",
                        transaction("TST2", "Sale", "A", "previous_tran_ref", "TST1"),
                        List.of("A-7", "TST2"),
                        new Fact.Hint("TST2")),
                sample(
                        "refund",
                        transaction(
                                "TST2",
                                "Refund",
                                "A",
                                "previous_tran_ref",
                                "TST1",
                                "cart_id",
                                "its-own",
                                "cart_description",
                                "Wasl refund re_1"),
                        followUp,
                        new Fact.Refunded("TST2", "TST1", PRICE, Fact.RefundStatus.SUCCEEDED, "re_1", null),
                        new Fact.Hint("TST2")));
    }

    private static Sample sample(String name, Object body, List<String> references, Fact... facts) {
        return Sample.of(name, signed(body), Finding.of(references, List.of(facts)))
                .neverStoring(TOKEN);
    }
}
