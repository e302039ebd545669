package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.METADATA;
import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.dispute;
import static dev.wasl.stripe.Fixtures.foreignRefund;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.stripe.Fixtures.refund;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import dev.wasl.testkit.ScriptedGateway;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StripeReportsTest {
    private static final Money SETTLED = Money.of(2301, "EUR");

    @Test
    void aLineHasThePayersAmountAndTheSettlementFee() {
        String charge =
                "{'id':'ch_1','status':'succeeded','amount':3000,'amount_captured':2500,'currency':'usd','payment_intent':'pi_1',"
                        + METADATA + "}";
        ScriptedGateway gateway = new ScriptedGateway()
                .then(
                        200,
                        json("{'has_more':true,'data':["
                                + String.join(
                                        ",",
                                        movement("txn_5", "charge", 85, charge),
                                        movement("txn_4", "refund", 0, refund("re_1", "succeeded")),
                                        movement("txn_3", "refund", 0, refund("re_2", "failed")),
                                        movement("txn_2", "dispute", 2000, dispute("lost", -2500)),
                                        movement("txn_1", "payout", 0, "{'id':'po_1'}"))
                                + "]}"));

        Reports.Page page = page(gateway, "txn_6");

        assertThat(page.lines())
                .containsExactly(
                        new Reports.Line(
                                Reports.Kind.CHARGE,
                                "pi_1",
                                "pi_1",
                                List.of(REFERENCE, "pi_1"),
                                PRICE,
                                Money.of(85, "EUR"),
                                NOW,
                                null,
                                SETTLED,
                                null),
                        new Reports.Line(
                                Reports.Kind.REFUND,
                                "re_1",
                                "pi_1",
                                List.of("pi_1"),
                                PRICE.withMinor(500),
                                null,
                                NOW,
                                null,
                                SETTLED,
                                null),
                        new Reports.Line(
                                Reports.Kind.CHARGEBACK,
                                "du_1",
                                "pi_1",
                                List.of("pi_1"),
                                PRICE,
                                Money.of(2000, "EUR"),
                                NOW,
                                null,
                                SETTLED,
                                null));
        assertThat(page.next()).isEqualTo("txn_1");
        assertThat(gateway.requests().get(0).url())
                .hasParameter("starting_after", "txn_6")
                .hasParameter("expand[]", "data.source")
                .hasParameter("created[gte]", Long.toString(NOW.getEpochSecond()))
                .hasParameter("created[lt]", Long.toString(NOW.getEpochSecond() + 60));
    }

    @Test
    void aReleasedHoldHasNoLineAndAnOddRowStopsNoOther() {
        String rows = String.join(
                ",",
                movement("txn_5", "partial_capture_reversal", 0, foreignRefund("re_5", 4000, "")),
                movement("txn_4", "refund", 0, foreignRefund("re_4", 4000, ",'reason':'expired_uncaptured_charge'")),
                movement("txn_3", "refund", 0, refund("re_3", "succeeded")).replace("'eur'", "null"),
                movement("txn_2", "refund", 0, refund("re_2", "succeeded").replace("usd", "iqd")),
                movement("txn_1", "refund", 0, refund("re_1", "succeeded")));

        Reports.Page page = page(new ScriptedGateway().then(200, json("{'data':[" + rows + "]}")), null);

        assertThat(page.lines())
                .map(line -> line.id() + " " + line.amount())
                .containsExactly("re_2 23.01 EUR", "re_1 5.00 USD");
        assertThat(page.reversed()).containsExactly("pi_1");
    }

    @Test
    void taxIsSetApartAndTheAccountsOwnMovementsHaveLines() {
        String taxed = movement(
                        "txn_4", "charge", 114, "{'id':'ch_1','amount':2301,'currency':'eur','payment_intent':'pi_1'}")
                .replace(
                        "'fee':",
                        "'fee_details':[{'type':'stripe_fee','amount':100},{'type':'tax','amount':14}],'fee':");
        String rows = String.join(
                ",",
                taxed,
                movement("txn_3", "fee", 0, "null").replace("2301", "-200"),
                movement("txn_2", "payout_reversal", 0, "{'id':'po_1'}"),
                movement("txn_1", "payout", 0, "{'id':'po_1'}").replace("2301", "-2301"));

        assertThat(page(new ScriptedGateway().then(200, json("{'data':[" + rows + "]}")), null)
                        .lines())
                .map(line -> line.kind() + " " + line.id() + " " + line.amount() + " " + line.fee() + " " + line.tax())
                .containsExactly(
                        "CHARGE pi_1 23.01 EUR 1.00 EUR 0.14 EUR",
                        "FEE txn_3 2.00 EUR null null",
                        "PAYOUT_FAILURE po_1 23.01 EUR null null",
                        "PAYOUT po_1 23.01 EUR null null");
    }

    @Test
    void aFeeThatIsGivenBackOrTakenAgainHasALineOfItsOwn() {
        String rows = String.join(
                ",",
                movement("txn_4", "dispute_reversal", -2280, dispute("won", -2500))
                        .replace("'fee':", "'fee_details':[{'type':'tax','amount':-280}],'fee':"),
                movement("txn_3", "refund_failure", 10, refund("re_1", "failed")),
                movement("txn_2", "refund", -10, refund("re_1", "failed")),
                movement("txn_1", "charge_failure", -80, "{'id':'py_1','status':'failed'}"));

        assertThat(page(new ScriptedGateway().then(200, json("{'data':[" + rows + "]}")), null)
                        .lines())
                .map(line -> line.kind() + " " + line.id() + " " + line.amount() + " " + line.tax())
                .containsExactly(
                        "FEE_REFUND txn_4 20.00 EUR 2.80 EUR",
                        "FEE txn_3 0.10 EUR null",
                        "FEE_REFUND txn_2 0.10 EUR null");
    }

    @Test
    void aChargesAliasIsLearnedFromItsRefundToo() {
        String rows = movement(
                        "txn_2", "refund", 0, "{'id':'re_1','object':'refund','charge':'py_1','payment_intent':'pi_1'}")
                + "," + movement("txn_1", "charge", 0, "{'id':'ch_2','object':'charge','payment_intent':'pi_2'}");
        ScriptedGateway gateway = new ScriptedGateway().then(200, json("{'data':[" + rows + "]}"));

        assertThat(done(new StripeStatements().aliases(gateway.account(TEST, NOW), new Reports.Request(NOW, NOW, null)))
                        .charges())
                .isEqualTo(Map.of("re_1", "pi_1", "py_1", "pi_1", "ch_2", "pi_2"));
    }

    static Reports.Page page(ScriptedGateway gateway, String cursor) {
        return done(new StripeReports()
                .page(gateway.account(TEST, NOW), new Reports.Request(NOW, NOW.plusSeconds(60), cursor)));
    }

    private static String movement(String id, String category, long fee, String source) {
        return "{'id':'%s','reporting_category':'%s','amount':2301,'fee':%d,'currency':'eur','created':%d,'source':%s}"
                .formatted(id, category, fee, NOW.getEpochSecond(), source);
    }
}
