package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.Shop;
import dev.wasl.server.web.Bodies;
import dev.wasl.spi.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests go out as raw bytes, one for each character, since an HTTP client would mend or refuse them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OddInputTest {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String MULTIPART = "multipart/form-data; boundary=x";
    private static final String REFUSED = "HTTP/1.1 4(00|15|22) (?s).*";

    @AutoClose
    private final Staff staff = new Staff(Map.of());

    private final Visitor admin = staff.visitor("admin");
    private final String credentials =
            "Cookie: " + admin.cookies() + "\r\nAuthorization: Bearer " + staff.shop.apiKey() + "\r\n";
    private final String upload = staff.path("/reconciliation/upload");

    @ParameterizedTest(name = "{index}")
    @ValueSource(strings = {"%00", "\0", "%ED%A0%80", "\u00ed\u00a0\u0080", "%C0%80", "%uD800", "%"})
    void textThatCannotBeStoredIsRefusedInEveryPathQueryAndForm(String odd) throws IOException {
        SoftAssertions softly = new SoftAssertions();
        for (String target : List.of(
                staff.path("/wallets?q="),
                staff.path("/payments?"),
                staff.path("/payments/"),
                "/console/login?next=",
                "/v1/payments?order=",
                "/v1/wallets/",
                "/pay/")) {
            softly.assertThat(ask("GET " + target + "a" + odd, FORM, ""))
                    .as(target)
                    .matches(REFUSED);
        }
        String csrf = "csrf=" + admin.form(upload).get("csrf");
        for (String target : List.of("/console/login", staff.path("/payments/any/refund"))) {
            softly.assertThat(ask("POST " + target, FORM, csrf + "&name=a" + odd))
                    .as(target)
                    .matches(REFUSED);
        }
        softly.assertAll();
    }

    @ParameterizedTest(name = "{index}")
    @ValueSource(strings = {"\\u0000", "\\ud800", "\\udc00", "\u00ed\u00a0\u0080", "\u00c0\u0080"})
    void andAtAnyDepthOfJson(String odd) throws IOException {
        for (String metadata :
                List.of("{\"k\":\"a@\"}", "{\"a@\":1}", "{\"k\":[{\"j\":[\"@b\"]}]}", "{\"k\":[{\"@b\":1}]}")) {
            assertThat(create(metadata.replace("@", odd))).as(metadata).matches(REFUSED);
        }
    }

    @Test
    void wholePairsAndPercentSignsPass() throws IOException {
        assertThat(create("{\"\\ud83d\\ude00\":\"100% \\ud83d\\ude00\"}")).startsWith("HTTP/1.1 202");
        assertThat(ask("GET /pay/any?note=50%", FORM, "")).startsWith("HTTP/1.1 404");
        assertThat(admin.read(staff.path("/wallets?q=%F0%9F%98%80%25"))).contains("😀%");
    }

    @Test
    void otherOddRequestsAreRefusedToo() throws IOException {
        assertThat(List.of(
                        ask("GET " + staff.path("/wallets?q=" + "a".repeat(2001)), FORM, ""),
                        ask("GET /pay/any?lang=%00", FORM, ""),
                        ask("GET /console/login", FORM + "\r\nCookie: wasl_language=a\0", ""),
                        ask("POST /v1/payments", FORM + "\r\nIdempotency-Key: a\0", "{}"),
                        ask("POST /console/login", FORM + "; charset=nothing", "name=a"),
                        ask("POST /console/login", MULTIPART, "--x--"),
                        ask("POST " + upload, MULTIPART, "--x\r\nbroken")))
                .allMatch(answer -> answer.matches(REFUSED));
    }

    @Test
    void aStrangersUploadIsNeverReadAndAnOperatorsIsBounded() throws IOException {
        try (Socket stranger = send(head("POST " + upload, "", MULTIPART, Bodies.MAX_UPLOAD_BYTES) + "--x");
                Socket large =
                        send(head("POST " + upload, credentials, MULTIPART, Bodies.MAX_UPLOAD_BYTES + 1) + "--x")) {
            assertThat(answer(stranger)).startsWith("HTTP/1.1 303").contains("/console/login");
            assertThat(answer(large)).startsWith("HTTP/1.1 413").contains("text/html", "larger than 32 MB");
        }
        StringBuilder form = new StringBuilder();
        String part = "--x\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n%s\r\n";
        admin.form(upload, "provider", "stripe", "date", "2020-01-01")
                .forEach((name, value) -> form.append(part.formatted(name, "", value)));
        form.append(part.formatted("statement", "; filename=\"a.csv\"", "1,2\n" + "1,2\n".repeat(500_000)));

        assertThat(ask("POST " + upload, MULTIPART, form + "--x--\r\n"))
                .startsWith("HTTP/1.1 422")
                .contains("column");
    }

    @Test
    void aMerchantHasTwoUploadsAtOnce() throws IOException {
        String head = head("POST " + upload, credentials + "Expect: 100-continue\r\n", MULTIPART, 1);
        try (Socket first = send(head);
                Socket second = send(head)) {
            for (Socket socket : List.of(first, second)) {
                assertThat(socket.getInputStream().readNBytes(12))
                        .asString(ISO_8859_1)
                        .isEqualTo("HTTP/1.1 100");
            }

            assertThat(ask("POST " + upload, MULTIPART, "-"))
                    .startsWith("HTTP/1.1 503")
                    .contains("Retry-After: 2", "text/html");

            for (Socket socket : List.of(first, second)) {
                socket.getOutputStream().write('-');
                assertThat(answer(socket)).contains("HTTP/1.1 400");
            }
        }
    }

    private String create(String metadata) throws IOException {
        String request = new String(Json.write(Shop.request("stripe", "metadata", "HERE")), ISO_8859_1);
        return ask("POST /v1/payments", FORM, request.replace("\"HERE\"", metadata));
    }

    private String ask(String line, String type, String body) throws IOException {
        try (Socket socket = send(head(line, credentials, type, body.length()) + body)) {
            return answer(socket);
        }
    }

    private static String head(String line, String headers, String type, int length) {
        return line + " HTTP/1.1\r\nHost: wasl\r\nConnection: close\r\n" + headers + "Content-Type: " + type
                + "\r\nContent-Length: " + length + "\r\n\r\n";
    }

    private Socket send(String bytes) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(staff.rig.url()).getPort());
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        return socket;
    }

    private static String answer(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
}
