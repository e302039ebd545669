package dev.wasl.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** {@code t=<seconds>,v1=<hex>}, with one {@code v1} for each of the endpoint's active secrets. */
final class SignatureHeader {
    static final String NAME = "Stripe-Signature";
    private static final String ALGORITHM = "HmacSHA256";
    private static final Pattern SECONDS = Pattern.compile("\\d{1,12}");
    private static final long TOLERANCE_SECONDS = 300;

    private SignatureHeader() {}

    static Signature read(Notice notice) {
        String header = notice.header(NAME);
        List<String> times = values(header, "t=");
        List<String> signatures = values(header, "v1=");
        if (times.size() != 1 || !SECONDS.matcher(times.get(0)).matches() || signatures.isEmpty()) {
            throw new Malformed(NAME + " must hold one timestamp and a v1 signature");
        }
        // Only Stripe can sign a time in the future, so that is a slow clock here and no replay.
        long age = notice.receivedAt().getEpochSecond() - Long.parseLong(times.get(0));
        if (age > TOLERANCE_SECONDS) {
            throw new Malformed("the signature is " + age + " s old, and the limit is " + TOLERANCE_SECONDS + " s");
        }
        return Signature.hmac(ALGORITHM, signedText(times.get(0), notice.body()), signatures);
    }

    static String write(Secret key, byte[] body, Instant now) {
        String time = Long.toString(now.getEpochSecond());
        return "t=" + time + ",v1=" + Signature.hmacOf(ALGORITHM, key, signedText(time, body));
    }

    private static List<String> values(String header, String prefix) {
        return Arrays.stream(header.split(",", -1))
                .map(String::strip)
                .filter(part -> part.startsWith(prefix))
                .map(part -> part.substring(prefix.length()))
                .toList();
    }

    private static byte[] signedText(String time, byte[] body) {
        byte[] prefix = (time + ".").getBytes(UTF_8);
        return ByteBuffer.allocate(prefix.length + body.length)
                .put(prefix)
                .put(body)
                .array();
    }
}
