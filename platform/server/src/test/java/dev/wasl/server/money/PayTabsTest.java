package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.Json;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A PayTabs payment of 12.505 KWD. */
class PayTabsTest extends RigTest {
    private FakeGateway<?> paytabs;
    private String payment;

    @BeforeEach
    void create() {
        paytabs = shop.gateway("paytabs");
        payment = shop.create("paytabs", "amount", 12_505, "currency", "KWD");
    }

    @Test
    void dinarsArePaidWithThreeDecimalsAndNoTokenIsStored() {
        assertThat(paytabs.requests())
                .map(request -> Json.parse(request.body()))
                .filteredOn(body -> body.get("tran_type").is("sale"))
                .isNotEmpty()
                .allMatch(body -> body.get("cart_amount").is("12.505"));
        shop.pay(payment);
        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(shop.payment(payment).at("/charges/0/amount").asLong()).isEqualTo(12_505);
        assertThat(shop.list("/v1/payments/" + payment + "/notices"))
                .isNotEmpty()
                .allSatisfy(notice -> assertThat(Base64.getDecoder()
                                .decode(notice.get("body_base64").asText()))
                        .asString()
                        .contains("tran_total")
                        .doesNotContain(Simulator.CARD_TOKEN));
    }

    @Test
    void aHoldIsNotPaidUntilItIsCaptured() {
        Transaction hold = paytabs.till().authorize(shop.sale(payment).number()).orElseThrow();
        shop.hearAll();
        rig.pass(Duration.ofHours(1));
        assertThat(shop.status(payment)).isEqualTo("pending");

        paytabs.till().settle(hold, SUCCEEDED);
        shop.hearAll();
        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(shop.payment(payment).at("/charges/0/transaction_id").asText())
                .isNotEmpty()
                .isNotEqualTo(shop.stored(payment).latestCheckout().gatewayId());
    }

    @Test
    void aDeclinedPageFailsThePaymentOnceAndNeverExpiresIt() {
        rig.postAll(paytabs, shop.attempt(payment, FAILED));
        rig.pass(Duration.ofHours(1));
        assertThat(shop.eventTypes(payment)).containsExactly("payment.created", "payment.failed");
    }

    @Test
    void aRefundHasItsOwnIdAndIsNoSecondCharge() {
        shop.pay(payment);
        shop.refund(payment, 2_505L).expect(202);
        shop.hearAll();
        JsonNode view = shop.payment(payment);
        assertThat(view.get("charges")).hasSize(1);
        assertThat(view.get("refunds").findValuesAsText("status")).containsExactly("succeeded");
        Sale sale = shop.sale(payment);
        assertThat(sale.refunded().minor()).isEqualTo(2_505);
        PaymentId id = new PaymentId(payment);
        assertThat(rig.core()
                        .orderReader()
                        .ofPayment(shop.id(), id)
                        .order()
                        .refund(new OperationId(view.at("/refunds/0/id").asText()))
                        .orElseThrow()
                        .state()
                        .gatewayId())
                .endsWith(Long.toString(sale.transactions().get(1).number()));
    }
}
