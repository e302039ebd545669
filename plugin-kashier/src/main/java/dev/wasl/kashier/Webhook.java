package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The signature leaves out {@code event}, so a refund can be renamed a payment. Every webhook is only a hint. */
final class Webhook {
    static final String ALGORITHM = "HmacSHA256";
    static final String HEADER = "x-kashier-signature";
    private static final String NAMES = "amount channel currency kashierOrderId merchantOrderId method orderReference"
            + " status transactionId transactionResponseCode";
    static final List<String> ALWAYS_SIGNED = List.of(NAMES.split(" "));

    private Webhook() {}

    /** Kashier's documentation signs a null as its bare name, and its own plugin leaves it out. Either will do for a hint. */
    static Signature signature(Notice notice) {
        Json data = notice.json().get("data");
        List<String> claimed = List.of(notice.header(HEADER));
        Signature usual = Signature.hmac(ALGORITHM, signedText(data, true), claimed);
        return data.get("signatureKeys").list().stream()
                        .anyMatch(key -> data.get(key.text()).isNull())
                ? new Either(usual, Signature.hmac(ALGORITHM, signedText(data, false), claimed))
                : usual;
    }

    private record Either(Signature first, Signature second) implements Signature {
        @Override
        public boolean isMadeWith(Secret key) {
            return first.isMadeWith(key) || second.isMadeWith(key);
        }

        @Override
        public String signedText() {
            return first.signedText();
        }
    }

    /** The sender chooses what is signed, so the usual names are insisted on. */
    static byte[] signedText(Json data, boolean withNulls) {
        Set<String> keys = new TreeSet<>();
        data.get("signatureKeys").list().forEach(key -> keys.add(key.text()));
        if (!keys.containsAll(ALWAYS_SIGNED) || !keys.stream().allMatch(key -> key.matches("\\w+"))) {
            throw new Malformed("data.signatureKeys must be field names, and include " + ALWAYS_SIGNED);
        }
        StringJoiner text = new StringJoiner("&");
        for (String key : keys) {
            Json value = data.get(key);
            if (value.isPresent()) {
                text.add(key + "=" + Form.escape(value.text()));
            } else if (withNulls && value.isNull()) {
                text.add(key);
            }
        }
        return text.toString().getBytes(UTF_8);
    }

    /** It never throws, since an unreadable notice would be stored with its card tokens. */
    static Reading read(Json body) {
        Reading reading;
        try {
            Fact hint = new Fact.Hint(body.get("data.kashierOrderId").textOrNull());
            reading = Reading.of(Finding.of(body.get("data.merchantOrderId").text(), hint));
        } catch (Malformed namesNoPayment) {
            reading = Reading.of();
        }
        byte[] redacted = Api.redact(body);
        return Arrays.equals(redacted, body.without()) ? reading : reading.storing(redacted);
    }
}
