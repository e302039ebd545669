package dev.wasl.paypal;

import static dev.wasl.paypal.Fixtures.NOW;
import static dev.wasl.testkit.Outcomes.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Notice;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PayPalVerifierTest {
    private final ScriptedGateway gateway = new ScriptedGateway();
    private final Notice genuine = signedBy(SimulatedCertificate.INSTANCE);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/notifications/certs/../../oauth2/token",
                "/v1/notifications/certs/CERT-1?x=1",
                "/v2/checkout/orders/1",
                "0/v1/notifications/certs/CERT-1"
            })
    void aCertificateElsewhereIsNeverFetched(String path) {
        assertThat(done(verify(with("paypal-cert-url", TestAccount.BASE_URL + path))))
                .isInstanceOf(Verifier.Forged.class);
        assertThat(gateway.requests()).isEmpty();
    }

    @Test
    void eachModeTrustsOnlyItsOwnHosts() {
        assertThat(new PayPalVerifier().allowedUrls(PayPalSettings.read(new Settings(Fixtures.SETTINGS, true))))
                .containsExactly(
                        "https://api-m.paypal.com/v1/notifications/certs/",
                        "https://api.paypal.com/v1/notifications/certs/");
        assertThat(new PayPalVerifier().allowedUrls(PayPalSettings.read(new Settings(Fixtures.SETTINGS, false))))
                .allMatch(url -> url.contains(".sandbox.paypal.com/"));
    }

    @Test
    void theWebhookSimulatorsIdIsRefusedForALiveMerchant() {
        Map<String, Object> values = new HashMap<>(Fixtures.SETTINGS);
        values.put("webhook_id", "WEBHOOK_ID");
        assertThatThrownBy(() -> PayPalSettings.read(new Settings(values, true)))
                .isInstanceOf(InvalidField.class);
    }

    @Test
    void aCertificateInAnotherNameOrAShortSignatureIsForged() {
        SimulatedCertificate other = new SimulatedCertificate("messageverificationcerts.paypal.com.example");
        gateway.then(200, other.pem()).then(200, SimulatedCertificate.INSTANCE.pem());
        assertThat(done(verify(signedBy(other)))).isInstanceOf(Verifier.Forged.class);
        assertThat(done(verify(with("paypal-transmission-sig", "AAAA")))).isInstanceOf(Verifier.Forged.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 404, 503})
    void aFailedDownloadIsNoVerdict(int status) {
        gateway.then(status, "<h1>Back soon</h1>");
        assertThat(verify(genuine)).isNotInstanceOf(Outcome.Done.class);
    }

    private static Notice signedBy(SimulatedCertificate signer) {
        return PayPalSimulator.signed(Fixtures.settings(), signer, "delivery-1", Fixtures.json("{}"), NOW);
    }

    private Notice with(String header, String value) {
        Map<String, String> headers = new HashMap<>(genuine.headers());
        headers.put(header, value);
        return new Notice(headers, "", genuine.body(), NOW);
    }

    private Outcome<Verifier.Result> verify(Notice notice) {
        return new PayPalVerifier().verify(gateway.account(Fixtures.settings(), NOW), notice);
    }
}
