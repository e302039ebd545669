package dev.wasl.paypal;

import static dev.wasl.paypal.Fixtures.CHECKOUT;
import static dev.wasl.paypal.Fixtures.PRICE;
import static dev.wasl.paypal.Fixtures.capture;
import static dev.wasl.paypal.Fixtures.issue;
import static dev.wasl.paypal.Fixtures.order;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallsTest {
    private final Fixtures paypal = new Fixtures();

    @ParameterizedTest
    @CsvSource({"USD, 2605, 26.05", "USD, 100000, 1000.00", "JPY, 2600, 2600", "HUF, 100000, 1000", "TWD, 2600, 26"})
    void amountsHaveTheDecimalsThatPayPalTakes(String currency, long minor, String value) {
        assertThat(Api.write(Money.of(minor, currency))).containsEntry("value", value);
    }

    @ParameterizedTest
    @CsvSource({"EGP, 2600, currency", "KWD, 2600, currency", "HUF, 2650, amount"})
    void whatPayPalWouldRefuseIsRefusedAtOnce(String currency, long minor, String field) {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-1", Money.of(minor, currency), new Checkouts.Customer(null, null, null), null, null, "en");
        assertThatThrownBy(() -> new PayPalCheckouts().offer(Fixtures.settings(), purchase))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(field);
    }

    @ParameterizedTest
    @CsvSource({"COMPLETED, CHARGED", "PENDING, PENDING", "DECLINED, DECLINED"})
    void aConfirmationEndsAsItsCaptureDoes(String status, Confirmations.Status expected) {
        paypal.then(201, order("COMPLETED", capture(status)));
        assertThat(done(confirm()).status()).isEqualTo(expected);
        assertThat(paypal.lastRequest().headers()).containsEntry("paypal-request-id", "cf_1");
    }

    @ParameterizedTest
    @CsvSource({
        "INSTRUMENT_DECLINED, APPROVAL_LOST",
        "PAYER_ACTION_REQUIRED, APPROVAL_LOST",
        "TRANSACTION_REFUSED, DECLINED",
        "ORDER_EXPIRED, DECLINED"
    })
    void aDeclinedConfirmationSaysWhetherThePayerCanApproveAgain(String issue, Confirmations.Status expected) {
        paypal.then(422, issue(issue));
        assertThat(done(confirm()).status()).isEqualTo(expected);
    }

    @Test
    void anOrderThatIsAlreadyCapturedIsReadAndIsUnknownUntilItsCaptureShows() {
        paypal.then(422, issue("ORDER_ALREADY_CAPTURED")).then(200, order("COMPLETED", capture("COMPLETED")));
        assertThat(done(confirm()).status()).isEqualTo(Confirmations.Status.CHARGED);

        paypal.then(422, issue("ORDER_ALREADY_CAPTURED")).then(429, "{}");
        assertThat(confirm()).isInstanceOf(Outcome.Unknown.class);

        paypal.then(422, issue("ORDER_COMPLETION_IN_PROGRESS")).then(200, order("APPROVED", ""));
        assertThat(confirm()).isInstanceOf(Outcome.Unknown.class);
    }

    @ParameterizedTest
    @CsvSource({
        "422, TRANSACTION_DISPUTED, Refused",
        "422, DUPLICATE_INVOICE_ID, Unknown",
        "409, PREVIOUS_REQUEST_IN_PROGRESS, Unknown",
        "403, PERMISSION_DENIED, TryLater",
        "404, NONE, TryLater"
    })
    void aRefundIsRefusedOnlyIfNoEarlierRequestCanHaveMadeIt(int status, String issue, String expected) {
        paypal.then(status, issue(issue));
        Outcome<?> outcome =
                new PayPalRefunds().refund(paypal.account, new Refunds.Request("re_1", "CAP1", PRICE, CHECKOUT));
        assertThat(outcome.getClass().getSimpleName()).isEqualTo(expected);
    }

    private Outcome<Confirmations.Receipt> confirm() {
        return new PayPalConfirmations()
                .confirm(paypal.account, new Confirmations.Request("cf_1", "ORDER1", PRICE, CHECKOUT));
    }
}
