package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.STRIPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.stripe.exception.SignatureVerificationException;
import com.stripe.net.Webhook;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignatureHeaderTest {
    private static final String BODY = "{\"note\":\"شكراً\"}\n";
    private static final Secret KEY = new Secret("whsec_one");

    @Test
    void acceptsWhatStripesLibrarySigns() throws Exception {
        long time = NOW.getEpochSecond();
        String header = "t=" + time + ",v1=" + Webhook.Util.computeHmacSha256(KEY.reveal(), time + "." + BODY);

        assertThat(signature(header, NOW).isMadeWith(KEY)).isTrue();
        assertThat(signature(header, NOW).isMadeWith(new Secret("whsec_two"))).isFalse();
    }

    @Test
    void sharesItsWindowWithStripesLibrary() throws Exception {
        String header = SignatureHeader.write(KEY, BODY.getBytes(UTF_8), NOW);

        for (Instant inside : List.of(NOW.minusSeconds(3600), NOW, NOW.plusSeconds(300))) {
            assertThat(libraryAccepts(header, inside)).isTrue();
            assertThat(signature(header, inside).isMadeWith(KEY)).isTrue();
        }
        Instant late = NOW.plusSeconds(301);
        assertThatThrownBy(() -> libraryAccepts(header, late)).isInstanceOf(SignatureVerificationException.class);
        assertThatThrownBy(() -> signature(header, late))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("301 s old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "v1=aa",
                "t=1999999999",
                "t=abc,v1=aa",
                "t=-1,v1=aa",
                "t=1999999999,v0=aa",
                "t=1,t=1999999999,v1=aa",
                "t=99999999999999999999,v1=aa"
            })
    void refusesAHeaderItCannotUse(String header) {
        assertThatThrownBy(() -> signature(header, NOW)).isInstanceOf(Malformed.class);
    }

    private static Signature signature(String header, Instant now) {
        return STRIPE.signature(new Notice(Map.of("Stripe-Signature", header), "", BODY.getBytes(UTF_8), now));
    }

    private static boolean libraryAccepts(String header, Instant now) throws SignatureVerificationException {
        return Webhook.Signature.verifyHeader(BODY, header, KEY.reveal(), 300, Clock.fixed(now, ZoneOffset.UTC));
    }
}
