package dev.wasl.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Signature;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InspectTest {
    private static final String SECRET = "whsec_of_the_second_shop";
    private static final String SENT = "1800000000";
    private static final String BODY = """
            {
              "type": "payment_intent.succeeded", "note": "%s \u202e كعك",
              "data": {"object": {"id": "pi_1", "status": "succeeded", "amount_received": 15000, "currency": "egp"}}
            }""".formatted(SECRET);
    private static final String FACT = "Fact: Charged[id=pi_1, amount=150.00 EGP";

    @TempDir
    Path folder;

    private String config;

    @BeforeEach
    void configure() throws IOException {
        config = Files.writeString(folder.resolve("wasl.yaml"), """
                merchants:
                  first:
                    mode: test
                    providers:
                      stripe: {simulate: true}
                      fawry: {simulate: true, secure_key: the-secure-key}
                  second:
                    mode: test
                    providers:
                      stripe: {simulate: true, webhook_secret: [whsec_an_older_one, %s]}
                """.formatted(SECRET))
                .toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void showsTheSignedTextEachVerdictAndTheFacts(String newline) throws IOException {
        Run run = inspect(head(BODY).replace("\n", newline) + BODY, "--at", SENT);

        assertThat(run.exit()).isZero();
        assertThat(run.out())
                .startsWith("Signed text: " + SENT + ".{\\n  \"type\"")
                .contains(
                        "[secret] <U+202E> كعك",
                        "first/stripe: not verified",
                        "second/stripe: verified by secret 2 of 2",
                        FACT)
                .doesNotContain(SECRET, "null", "Note");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void saysWhatSavingDidToTheBody() throws IOException {
        Run newline = inspect(head(BODY) + BODY + "\n", "--at", SENT);
        Run windows = inspect("\ufeff" + (head(BODY) + BODY + "\n").replace("\n", "\r\n"), "--at", SENT);
        Run edited = inspect(head(BODY) + BODY.replace("15000", "1500"), "--at", SENT);

        assertThat(List.of(newline, windows, edited)).map(Run::exit).containsOnly(1);
        assertThat(newline.out()).contains("as saved: a newline was added at its end", FACT);
        assertThat(windows.out()).contains("changed to CRLF, and a newline was added", FACT);
        assertThat(edited.out())
                .contains("Content-Length is", "second/stripe: not verified")
                .doesNotContain("Fact");
    }

    @Test
    void aStaleSignatureIsExplained() throws IOException {
        Run run = inspect(
                head(BODY) + BODY,
                "--at",
                Instant.ofEpochSecond(Long.parseLong(SENT) + 301).toString());

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("Refused: the signature is 301 s old", "--at");
    }

    @Test
    void aChunkedRequestComesFromStandardInput() {
        String body = "{\"type\":\"payment_intent.succeeded\"}";
        String request =
                "POST https://pay.example.com/webhooks/stripe/second HTTP/1.1\r\nTransfer-Encoding: chunked\r\n%s\r\n\r\n%x\r\n%s\r\n0\r\n\r\n"
                        .formatted(signature(body), body.length(), body);
        InputStream usual = System.in;
        System.setIn(new ByteArrayInputStream(request.getBytes(UTF_8)));
        try {
            Run run = Run.run("inspect", "--config", config, "--at", SENT);

            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.out())
                    .contains("second/stripe: verified", "Unreadable: data.object")
                    .doesNotContain("first/");
        } finally {
            System.setIn(usual);
        }
    }

    @Test
    void aBodyOrAQueryCanBeGivenAlone() throws IOException {
        String body = Files.writeString(folder.resolve("body.json"), BODY).toString();
        String query = "MerchantRefNo=A7&FawryRefNo=5&OrderStatus=PAID&Amount=9.5&MessageSignature="
                + Signature.digestOf("MD5", "the-secure-key9.55A7PAID");

        assertThat(Run.run(
                                "inspect",
                                "--config",
                                config,
                                "--provider",
                                "stripe",
                                "--body",
                                body,
                                "-H",
                                signature(BODY),
                                "--at",
                                SENT)
                        .out())
                .contains(FACT);
        assertThat(List.of(
                        Run.run("inspect", "--config", config, "--provider", "fawry", "--query", query),
                        inspect("GET /webhooks/fawry?" + query + " HTTP/1.1\nHost: a\n")))
                .allSatisfy(run -> assertThat(run.out())
                        .contains(
                                "Signed text: [secret]9.55A7PAID", "first/fawry: verified", "Hint", "Reply: SUCCESS"));
    }

    @ParameterizedTest
    @CsvSource({
        "'{}', use --body",
        "POST /hooks HTTP/1.1, --provider",
        "POST /webhooks/nobody HTTP/1.1, no plugin is loaded for nobody",
        "POST /webhooks/fawry/second HTTP/1.1, second has no fawry account"
    })
    void aMistakeGetsOneLine(String input, String advice) throws IOException {
        Run run = inspect(input);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains(advice);
    }

    private Run inspect(String request, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("request.http"), request);
        return Run.run(Stream.concat(Stream.of("inspect", file.toString(), "--config", config), Stream.of(options))
                .toArray(String[]::new));
    }

    private static String head(String body) {
        return "POST /webhooks/stripe HTTP/1.1\nContent-Length: " + body.getBytes(UTF_8).length + "\n" + signature(body)
                + "\n\n";
    }

    private static String signature(String body) {
        return "Stripe-Signature: t=" + SENT + ",v1="
                + Signature.hmacOf("HmacSHA256", new Secret(SECRET), (SENT + "." + body).getBytes(UTF_8));
    }
}
