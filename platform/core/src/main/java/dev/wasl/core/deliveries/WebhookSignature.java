package dev.wasl.core.deliveries;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Secret;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Standard Webhooks 1.0, symmetric. */
public final class WebhookSignature {
    private static final String PREFIX = "whsec_";

    private WebhookSignature() {}

    /** One signature for each secret, so that a receiver can change over in its own time. */
    public static String of(List<Secret> secrets, String id, long timestamp, byte[] body) {
        StringJoiner signatures = new StringJoiner(" ");
        for (Secret secret : secrets) {
            try {
                Mac mac = Mac.getInstance("HmacSHA256");
                mac.init(new SecretKeySpec(
                        Base64.getDecoder().decode(secret.reveal().substring(PREFIX.length())), "HmacSHA256"));
                mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
                signatures.add("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
            } catch (GeneralSecurityException e) {
                throw new AssertionError("every JDK has HmacSHA256", e);
            }
        }
        return signatures.toString();
    }
}
