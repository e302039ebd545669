package dev.wasl.kashier;

import static dev.wasl.kashier.Fixtures.ACCOUNT;
import static dev.wasl.kashier.Fixtures.SIGNED;
import static dev.wasl.kashier.Fixtures.signed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.notice.Reading;
import org.junit.jupiter.api.Test;

class WebhookTest {
    private static final String BODY = Fixtures.webhook("pay", "");

    @Test
    void aSenderMayAddSignedFieldsButNotLeaveOneOut() {
        String more = Fixtures.webhook("pay", "\"bank\": \"a&b\",").replace("[\"status\"", "[\"bank\", \"status\"");
        String fewer = BODY.replace("[\"status\",", "[");

        assertThat(ACCOUNT.verifies(signed(more, SIGNED.replace("&channel", "&bank=a%26b&channel"))))
                .isTrue();
        assertThat(ACCOUNT.verifies(signed(fewer, SIGNED.replace("&status=SUCCESS", ""))))
                .isFalse();
    }

    @Test
    void aNullIsABareKeyOrLeftOutAndAMissingValueIsLeftOut() {
        String without = SIGNED.replace("&transactionResponseCode=00", "");

        assertThat(ACCOUNT.verifies(signed(BODY.replace("\"00\"", "null"), without)))
                .isTrue();
        assertThat(ACCOUNT.verifies(signed(BODY, without))).isFalse();
        assertThat(ACCOUNT.verifies(signed(BODY.replace("\"00\"", "null"), SIGNED.replace("=00", ""))))
                .isTrue();
        assertThat(ACCOUNT.verifies(
                        signed(BODY.replace("\"method\": \"card\",", ""), SIGNED.replace("&method=card", ""))))
                .isTrue();
    }

    @Test
    void aNumberIsSignedAsItWasSent() {
        String padded = BODY.replace("1250.5", "1250.50");

        assertThat(ACCOUNT.verifies(signed(padded, SIGNED))).isFalse();
        assertThat(ACCOUNT.verifies(signed(padded, SIGNED.replace("1250.5", "1250.50"))))
                .isTrue();
    }

    @Test
    void aBodyWithNothingToHideIsStoredAsItCame() {
        assertThat(ACCOUNT.receive(signed(BODY, SIGNED)).redactedBody()).isNull();
    }

    @Test
    void aWebhookThatNamesNoPaymentStillLosesItsTokens() {
        String body =
                Fixtures.webhook("pay", "\"cardDataToken\": \"card-token-1\",").replace("A-7", "");

        Reading reading = ACCOUNT.receive(signed(body, SIGNED.replace("A-7", "")));

        assertThat(reading.findings()).isEmpty();
        assertThat(reading.redactedBody()).asString(UTF_8).contains("TX-3").doesNotContain("card-token-1");
    }
}
