package dev.wasl.spi.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnswersTest {
    @Test
    void severalBodiesBecomeOneArray() {
        assertThat(evidence("{ \"a\":1}")).isEqualTo("{ \"a\":1}");
        assertThat(evidence("{ \"a\":1}", "no", "")).isEqualTo("[{ \"a\":1},\"no\",null]");
    }

    @Test
    void aConfirmationNeedsTheFactThatItsStatusNames() {
        Inquiries.Answer pending = Inquiries.Answer.of(List.of(Finding.of("W1", new Fact.Pending("1"))), List.of());

        assertThat(new Confirmations.Receipt(Confirmations.Status.PENDING, pending).answer())
                .isSameAs(pending);
        assertThatThrownBy(() -> new Confirmations.Receipt(Confirmations.Status.CHARGED, pending))
                .isInstanceOf(Malformed.class);
    }

    @Test
    void aFailedReadAfterAPaymentIsUnknown() {
        assertThat(new Outcome.Refused<>("404").orUnknown()).isEqualTo(new Outcome.Unknown<>("404"));
        assertThat(new Outcome.TryLater<>("429", null).orUnknown()).isEqualTo(new Outcome.Unknown<>("429"));
        assertThat(new Outcome.Done<>(1).orUnknown()).isEqualTo(new Outcome.Done<>(1));
    }

    private static String evidence(String... bodies) {
        List<byte[]> bytes = Stream.of(bodies).map(body -> body.getBytes(UTF_8)).toList();
        return new String(Inquiries.Answer.of(List.of(), bytes).evidence(), UTF_8);
    }
}
