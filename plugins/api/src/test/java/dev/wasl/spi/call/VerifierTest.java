package dev.wasl.spi.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
    private static final List<String> ALLOWED =
            List.of("https://api.example/certs/", "https://api.example/verify", "https://");

    @ParameterizedTest
    @CsvSource({
        "https://api.example/verify, true",
        "https://api.example/certs/CERT-360c-a5.pem, true",
        "https://api.example/verify/more, false",
        "https://api.example/verify?x=1, false",
        "https://api.example/certs/.., false",
        "https://api.example/certs/%2e%2e, false",
        "https://api.example/certs/a/b, false",
        "https://api.example/certs/a?b, false",
        "http://api.example/certs/a, false",
        "https://api.example@other.example/certs/a, false",
        "https://other.example, false"
    })
    void aSenderCanChooseNoMoreThanOneName(URI url, boolean allowed) {
        assertThat(Verifier.allows(ALLOWED, url)).isEqualTo(allowed);
    }
}
